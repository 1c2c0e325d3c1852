//! Mistakes in notes, words, fonts and pictures.

use lobshot::Loader;

use crate::{completed, gallery, load_files, refusal, snapshot};

#[test]
fn each_mistake_is_explained() {
    let cases = [
        "[[note]]\nat = 'lob.apx'\ntext = 'a'",
        "[[note]]\nat = 'optimum'\ntext = 'a'",
        "[[note]]\nat = 'Windy/lob'\ntext = 'a'",
        "[[note]]\nat = [1, 2, 3]\ntext = 'a'",
        "[[note]]\nat = 'lob'",
        "[[note]]\nat = 'lob'\nbetween = ['lob', 'target']\ntext = 'a'",
        "[[note]]\nbetween = [1, 2]\ntext = 'a'",
        "[[note]]\nbetween = 'lob'\ntext = 'a'",
        "[[note]]\nat = 'lob'\ntext = 'up {hieght} m'",
        "[[note]]\nat = 'lob'\ntext = 'up {height m'",
        "[[note]]\nat = 'lob'\ntext = 'up {height:2} m'",
        "[[note]]\ntext = 'up {height} m'",
        "[[note]]\nat = [1, 2]\ntext = '{speed}'",
        "[[note]]\ntext = 'a'\nfrom = 'lob'",
        "[[note]]\ntext = 'a'\nfrom = 2\nuntil = 1",
        "figure.view = 'timeline'\n[[note]]\nat = 'lob'\ntext = 'a'",
        "sweep = { key = 'weapon.speed', from = 500, to = 600 }\n[[note]]\nfrom = 1\ntext = 'a'",
        "note = 'a'",
        "[[note]]\ntext = '{miss} {sped}'\nat = 'target'\nto = 'lob'",
        "[[note]]\nat = 'obstacle'\ntext = 'a'",
        "world.obstacle = [{ min = [9, 0], max = [10, 1] }]\n[[note]]\nat = 'obstacle.top'\ntext = 'a'",
        "world.obstacle = [{ min = [9, 0], max = [10, 1] }, { min = [19, 0], max = [20, 1] }]\n[[note]]\nat = 'obstacle.3'\ntext = 'a'",
        "world.obstacle = [{ min = [9, 0], max = [10, 1] }]\n[[note]]\nat = 'obstacle.1'\ntext = '{speed}'",
        "[[note]]\nat = 'wall'\ntext = 'a'",
        "figure = { pictures.lob = 'ball', colors.ground = 'red' }",
        "[[figure.prop]]\npicture = 'tree'\nat = [0, 0]\nwidth = 400",
        "[words]\nhit_at = 'a'",
        "[words]\nhits_at = 'nach {zeit}'",
        "[words]\nlob = '{time}'",
        "[words]\nhits_at = '{time}{time}{time}'",
        "[words]\ndecimal = 'comma'\nlanguage = '\"><b>'",
        "figure.colors.lob = { light = 'red' }",
        "figure.background = { light = 'red', drak = 'blue' }",
        "figure.font = 'a; } svg { display: none'",
        "figure.font = ['a.ttf', 'serif']",
        "figure.text_size = 2",
        "figure.pictures = { weapon = 'canon', shot = 'potato' }",
        "figure.pictures.target = { image = 'runner', size = -1 }",
        "[[figure.prop]]\npicture = 'tree'",
        "figure = { view = 'error', pictures.shot = 'ball' }",
        "figure.flip = true",
        "world = { up = '-y', ground = -5 }",
        "extends = 3",
    ];
    snapshot("authoring", &gallery(&cases, refusal));
}

#[test]
fn a_file_that_is_no_picture_or_no_font_is_refused() {
    let svg = |attributes: &str, body: &str| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' {attributes}>{body}</svg>").into_bytes()
    };
    let png = blank_png(3, 2);
    let load =
        |bytes: &[u8]| load_files(completed("figure.pictures.shot = 'a.png'").as_bytes(), "a.png", bytes);
    for (bytes, message) in [
        (b"hello".to_vec(), "neither a PNG nor an SVG"),
        (Vec::new(), "neither a PNG nor an SVG"),
        (b"<html><svg/></html>".to_vec(), "neither a PNG nor an SVG"),
        (b"\xff\xd8\xff\xe0".to_vec(), "neither a PNG nor an SVG"),
        (png[..png.len() - 20].to_vec(), "damaged PNG"),
        (blank_png(4097, 1), "4,096 px a side"),
        (b"<svg viewBox='0 0 1 1'/>".to_vec(), "lacks xmlns"),
        (svg("", ""), "neither a viewBox"),
        (svg("viewBox='0 0 -1 -1'", ""), "neither a viewBox"),
        (svg("viewBox='0 0 1 1'", "<g></a>"), "damaged SVG"),
        (svg("viewBox='0 0 1 1'", &("<g>".repeat(200) + &"</g>".repeat(200))), "128 levels"),
        (svg("viewBox='0 0 1 1'", &" ".repeat(2 << 20)), "2 MiB for a picture"),
    ] {
        let error = load(&bytes).unwrap_err();
        assert!(error.contains(message) && error.contains("scenario.toml:1:24"), "{message}: {error}");
    }
    let prolog =
        b"\xef\xbb\xbf<?xml version='1.0'?>\r\n<!-- saved -->\r\n<!DOCTYPE svg [<!ENTITY a 'b'>]>\r\n"
            .to_vec();
    for bytes in [
        png,
        svg("width='2cm' height='1cm'", ""),
        [prolog, svg("width='100%' viewBox='0,0,2,1'", "")].concat(),
    ] {
        load(&bytes).unwrap();
    }
    let font = load_files(completed("figure.font = 'a.ttf'").as_bytes(), "a.ttf", b"wOF2 but no more");
    assert!(font.unwrap_err().contains("no font"));
}

fn blank_png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
    writer.write_image_data(&vec![0; (width * height) as usize]).unwrap();
    drop(writer);
    bytes
}

#[test]
fn notes_props_and_texts_have_limits() {
    let load = |assignment: &str| {
        Loader::new().set(assignment).parse(&completed("")).map_err(|error| error.to_string())
    };
    let notes = |count| format!("note=[{}]", "{ text = 'a' },".repeat(count));
    let props = |count| format!("figure.prop=[{}]", "{ picture = 'tree', at = [0, 0] },".repeat(count));
    let text = |count| format!("words.lob={}", "é".repeat(count));
    for (write, most) in [(&notes as &dyn Fn(usize) -> String, 32), (&props, 100), (&text, 400)] {
        load(&write(most)).unwrap();
        assert!(load(&write(most + 1)).unwrap_err().contains(&format!("over the limit of {most}")));
    }
}
