//! The part of `[figure]` that makes it a scene: `pictures` and `prop`.

use glam::DVec3;

use super::checker::Checker;
use super::files::Files;
use super::findings::Checked;
use super::values::{color, positive, string, vector};
use crate::color::ColorPair;
use crate::diagnostic::{either, nearest};
use crate::picture::{Content, Gait, Picture, built_in, built_in_names};
use crate::spec::{FigureSpec, Key, Number, PictureSpec, PropSpec};

/// Each is drawn in every panel.
const MOST_PROPS: usize = 100;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pictures {
    pub weapon: Option<Picture>,
    pub shot: Option<Picture>,
    pub target: Option<Picture>,
    pub props: Vec<Prop>,
}

#[derive(Clone, Debug)]
pub(crate) struct Prop {
    pub picture: Picture,
    pub at: DVec3,
    pub color: Option<ColorPair>,
}

pub(super) fn check(checker: &mut Checker<'_>, figure: &FigureSpec, files: &mut Files) -> Checked<Pictures> {
    checker.at_most(&figure.prop, MOST_PROPS, "props", "draw the scenery as one picture")?;
    let props: Vec<Checked<Prop>> =
        figure.prop.items().iter().map(|table| prop(checker, table, files)).collect();
    let spec = checker.table(&figure.pictures)?;
    let [weapon, shot, target] =
        [&spec.weapon, &spec.shot, &spec.target].map(|key| marker(checker, key, files));
    Ok(Pictures {
        weapon: weapon?,
        shot: shot?.map(|picture| Picture { gait: Gait::Turns, ..picture }),
        target: target?,
        props: props.into_iter().collect::<Checked<_>>()?,
    })
}

/// "none" takes back the picture of a base.
fn marker(checker: &mut Checker<'_>, key: &Key<PictureSpec>, files: &mut Files) -> Checked<Option<Picture>> {
    match checker.sites.text(key.site) {
        _ if !checker.sites.is_written(key.site) => Ok(None),
        Some(name) if name.trim().eq_ignore_ascii_case("none") => Ok(None),
        Some(name) => picture(checker, &Key { site: key.site, value: Some(name.into()) }, files).map(Some),
        None => {
            let spec = checker.table(key)?;
            sized(checker, &spec.picture, &spec.size, files).map(Some)
        }
    }
}

fn prop(checker: &mut Checker<'_>, table: &Key<PropSpec>, files: &mut Files) -> Checked<Prop> {
    let spec = checker.table(table)?;
    let at = checker.required(&spec.at, "[20, 0]", vector);
    let color = checker.optional(&spec.color, color);
    let prop = Prop { picture: sized(checker, &spec.picture, &spec.size, files)?, at: at?, color: color? };
    if prop.color.is_some() && matches!(prop.picture.body.content, Content::Image(_)) {
        return checker.refuse(
            spec.color.site,
            "has no effect on a file",
            "only a built-in picture is tinted; remove it",
        );
    }
    Ok(prop)
}

fn sized(
    checker: &mut Checker<'_>,
    name: &Key<String>,
    size: &Key<Number>,
    files: &mut Files,
) -> Checked<Picture> {
    let size = checker.optional(size, positive);
    checker.required(name, "\"runner\"", string)?;
    Ok(Picture { size: size?, ..picture(checker, name, files)? })
}

/// A name with no extension and no folder is a built-in picture's.
fn picture(checker: &mut Checker<'_>, key: &Key<String>, files: &mut Files) -> Checked<Picture> {
    let name = string(checker, key)?;
    if name.contains(['.', '/', '\\']) {
        let image = files.image(&name, checker.sites.place(key.site));
        return image.map(Picture::of_image).map_err(|mistake| checker.report(mistake));
    }
    if let Some(picture) = built_in(name.trim()) {
        return Ok(picture);
    }
    let names = built_in_names();
    let hint = match nearest(&name, &names) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("write {}, or the path of an SVG or PNG file", either(&names)),
    };
    checker.refuse(key.site, &format!("cannot be \"{name:.40}\""), hint.replace('`', "\""))
}
