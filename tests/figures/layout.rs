//! Where things really land, measured by resvg with DejaVu Sans and not by the figure's own estimates.

use resvg::usvg::{self, Font, FontData, FontKey, FontResolver, Group, Node, Options, Rect, Size, Tree};

struct Fonts;

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey(u64::from(font.weight() >= 600)))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(if key.0 == 1 { dejavu::sans::bold() } else { dejavu::sans::regular() }, 0))
    }
}

/// A text or a shape, as it is drawn.
#[derive(Debug)]
struct Drawn {
    ink: Rect,
    /// A text's words and its size.
    text: Option<(String, f32)>,
}

/// The still as a small screen shows it. resvg skips every `@media` block, so that one's rules are taken out of it.
pub fn narrow(svg: &str) -> String {
    let Some((before, block)) = svg.split_once("@media(max-width:") else { return svg.into() };
    format!("{before}{}", block.split_once('{').unwrap().1.replacen("}</style>", "</style>", 1))
}

/// The first thing in either lettering of a still that runs off the page, or text that touches other text.
pub fn fault(svg: &str) -> Option<String> {
    fault_as_shown(svg).or_else(|| fault_as_shown(&narrow(svg)).map(|fault| format!("{fault}, on a phone")))
}

/// The size of a still's smallest text in a phone's column of 358 px.
pub fn least_size_on_a_phone(svg: &str) -> f32 {
    let (page, drawn) = draw(&narrow(svg));
    let least = drawn.into_iter().filter_map(|one| Some(one.text?.1)).fold(f32::INFINITY, f32::min);
    least * (358.0 / page.width()).min(1.0)
}

/// What a still says where it is not hidden.
pub fn seen_words(svg: &str) -> Vec<String> {
    draw(svg).1.into_iter().filter_map(|one| Some(one.text?.0)).collect()
}

/// The texts of a still that lie over any of these points.
pub fn words_over(svg: &str, points: &[glam::DVec2]) -> Vec<String> {
    let covers = |Drawn { ink, .. }: &Drawn| {
        points.iter().map(|point| point.as_vec2()).any(|point| {
            (ink.left()..ink.right()).contains(&point.x) && (ink.top()..ink.bottom()).contains(&point.y)
        })
    };
    draw(svg).1.into_iter().filter(covers).filter_map(|one| Some(one.text?.0)).collect()
}

/// The box around the first text of a still that starts with these words.
pub fn ink_of(svg: &str, words: &str) -> Rect {
    let starts = |one: &Drawn| one.text.as_ref().is_some_and(|(text, _)| text.starts_with(words));
    draw(svg).1.into_iter().find(starts).unwrap_or_else(|| panic!("nothing says {words}")).ink
}

fn fault_as_shown(svg: &str) -> Option<String> {
    let (page, drawn) = draw(svg);
    let clipped = drawn.iter().find(|Drawn { ink, .. }| {
        // The background's round corners come out a hair past the page.
        ink.left().min(ink.top()).min(page.width() - ink.right()).min(page.height() - ink.bottom()) < -1e-3
    });
    let texts: Vec<_> = drawn.iter().filter(|one| one.text.is_some()).collect();
    let mut pairs = texts.iter().enumerate().flat_map(|(at, a)| texts[..at].iter().map(move |b| (a, b)));
    let touching = pairs.find(|(a, b)| a.ink.intersect(&b.ink).is_some());
    clipped.map(|one| format!("clipped: {one:?}")).or(touching.map(|pair| format!("overlapping: {pair:?}")))
}

fn draw(svg: &str) -> (Size, Vec<Drawn>) {
    let resolvers = usvg::Resolvers { font: &Fonts, ..Default::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).unwrap();
    let mut drawn = Vec::new();
    collect(tree.root(), &mut drawn);
    (tree.size(), drawn)
}

/// What is meant to be cut off is left out.
fn collect(group: &Group, drawn: &mut Vec<Drawn>) {
    for node in group.children() {
        match node {
            Node::Group(group) if group.clip_path().is_none() => collect(group, drawn),
            Node::Path(path) => {
                drawn.extend(path.abs_stroke_bounding_box().map(|ink| Drawn { ink, text: None }))
            }
            Node::Text(text) => {
                let ink = text.flattened().bounding_box().unwrap().transform(text.abs_transform()).unwrap();
                let words = text.chunks().iter().map(|chunk| chunk.text()).collect();
                let size = text.chunks()[0].spans()[0].font_size().get();
                drawn.push(Drawn { ink, text: Some((words, size)) });
            }
            _ => {}
        }
    }
}

#[test]
fn clipping_and_overlap_are_caught() {
    let good = crate::moving(&[]).still_svg(1.0);
    assert_eq!(fault(&good), None);
    let with = |element: &str| fault(&good.replace("</svg>", &format!("{element}</svg>"))).unwrap();
    assert!(with(r#"<circle cx="798" cy="200" r="5" fill="red"/>"#).starts_with("clipped"));
    assert!(with(r#"<text x="130" y="30" fill="red">on the title</text>"#).starts_with("overlapping"));
    let hidden = r#"<text class="lsn" display="none" x="130" y="30" fill="red">on the title</text>"#;
    assert!(with(hidden).ends_with("on a phone"));
    assert!(least_size_on_a_phone(&good) >= 10.0);
    assert!(least_size_on_a_phone(&good.replace("max-width", "min-width")) < 6.0);
}
