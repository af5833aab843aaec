//! The game's icon: the project's own, or a trefoil knot in a colour that its name chooses.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType as Prediction, PngEncoder};
use image::imageops::{FilterType, overlay};
use image::{ImageReader, Limits, Rgba, RgbaImage};
use trefoil_core::{Diagnostic, content_hash};

use crate::code;
use crate::memo::Memo;
use crate::site::{Part, Site};

/// Where a project has its own.
pub const OWN_ICON: &str = "icon.png";
/// That of the page.
pub const BACKGROUND: &str = "#14161d";

/// The sides that browsers ask of an app that can be installed. The first serves any page.
const SIDES: [u32; 2] = [192, 512];
const MAX_OWN_SIDE: u32 = 4096;

/// Mint, sky, violet, rose, amber and lime.
const COLORS: [[u8; 3]; 6] = [
    [0x5f, 0xdc, 0xb0],
    [0x6c, 0xb8, 0xff],
    [0xb7, 0x9c, 0xff],
    [0xff, 0x8f, 0xab],
    [0xff, 0xc2, 0x5e],
    [0xa8, 0xdd, 0x62],
];
/// The knot's square, about its centre, and the width of its strands in the same units.
const KNOT_REACH: f32 = 4.6;
const KNOT_WIDTH: f32 = 0.62;
/// How far the middle of the knot's bounds lies above its centre.
const KNOT_RISE: f32 = 0.45;

pub struct Icons {
    /// Each side, and its file.
    pub files: Vec<(u32, String)>,
    is_own: bool,
    color: [u8; 3],
}

impl Icons {
    /// A plain page with no icon of its own needs no file: the knot is in the page.
    pub fn ship(
        own: Option<&[u8]>,
        name: &str,
        is_pwa: bool,
        memo: &Memo,
        site: &mut Site,
    ) -> Result<Self, Diagnostic> {
        let color = COLORS[(content_hash(name.as_bytes()) % COLORS.len() as u64) as usize];
        let count = if is_pwa { SIDES.len() } else { usize::from(own.is_some()) };
        let mut files = Vec::new();
        for side in SIDES.into_iter().take(count) {
            let png = memo.bytes("icon", &[own.unwrap_or(&color), &side.to_le_bytes()], || {
                encode(&own.map_or_else(|| Ok(draw(color, side)), |own| fit(own, side))?)
            })?;
            files.push((side, site.put_hashed("assets/icon-#.png", Part::Page, png)));
        }
        Ok(Self { files, is_own: own.is_some(), color })
    }

    /// For the page's head.
    pub fn links(&self) -> String {
        let style = format!("<style>:root{{--accent:rgb({})}}</style>", self.channels());
        match self.files.first() {
            Some((_, path)) => format!(
                r#"{style}<link rel="icon" href="{path}"><link rel="apple-touch-icon" href="{path}">"#
            ),
            None => {
                let svg = self.knot().replace('<', "%3C").replace('>', "%3E").replace(' ', "%20");
                format!(r#"{style}<link rel="icon" href="data:image/svg+xml,{svg}">"#)
            }
        }
    }

    /// What the loading screen shows above the game's name.
    pub fn mark(&self) -> String {
        match self.files.first().filter(|_| self.is_own) {
            Some((_, path)) => format!(r#"<img src="{path}" alt="">"#),
            None => self.knot(),
        }
    }

    fn channels(&self) -> String {
        self.color.map(|it| it.to_string()).join(",")
    }

    fn knot(&self) -> String {
        let line = |strand: Vec<(f32, f32)>| {
            let points = Vec::from_iter(strand.iter().map(|(x, y)| format!("{x:.2},{y:.2}")));
            format!("<path pathLength='1' d='M{}'/>", points.join(","))
        };
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-3.4 -3.4 6.8 6.8' fill='none' \
             stroke='rgb({})' stroke-width='{KNOT_WIDTH}' stroke-linecap='round' \
             stroke-linejoin='round'>{}</svg>",
            self.channels(),
            String::from_iter(strands().map(line)),
        )
    }
}

/// Three lines, each of which ends where it passes under another.
fn strands() -> impl Iterator<Item = Vec<(f32, f32)>> {
    use trefoil_core::glam::Vec2;
    let point = |turn: f32| {
        // glam's sines are libm's, and so the same on every machine.
        let (once, twice) = (Vec2::from_angle(turn), Vec2::from_angle(2.0 * turn));
        (once.y + 2.0 * twice.y, once.x - 2.0 * twice.x + KNOT_RISE)
    };
    (0..3_u8).map(move |strand| {
        let start = 0.47 + f32::from(strand) * std::f32::consts::TAU / 3.0;
        (0..25_u8).map(|step| point(start + f32::from(step) * 0.0705)).collect()
    })
}

fn draw([red, green, blue]: [u8; 3], side: u32) -> RgbaImage {
    const GROUND: [u8; 3] = [0x1b, 0x1e, 0x28];
    let scale = side as f32 / (2.0 * KNOT_REACH);
    let (radius, pixel) = (KNOT_WIDTH / 2.0 * scale, |it: f32| (it + KNOT_REACH) * scale);
    let mut cover = vec![0.0_f32; (side * side) as usize];
    for strand in strands() {
        for ends in strand.windows(2) {
            let [(ax, ay), (bx, by)] = [ends[0], ends[1]].map(|(x, y)| (pixel(x), pixel(y)));
            let (dx, dy) = (bx - ax, by - ay);
            let near =
                |a: f32, b: f32| (a.min(b) - radius) as u32 - 1..(a.max(b) + radius) as u32 + 2;
            for (x, y) in near(ay, by).flat_map(|y| near(ax, bx).map(move |x| (x, y))) {
                let (px, py) = (x as f32 + 0.5 - ax, y as f32 + 0.5 - ay);
                let along = ((px * dx + py * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
                let (ox, oy) = (px - along * dx, py - along * dy);
                let share = &mut cover[(y * side + x) as usize];
                *share = share.max((radius + 0.5 - (ox * ox + oy * oy).sqrt()).min(1.0));
            }
        }
    }
    RgbaImage::from_fn(side, side, |x, y| {
        let share = cover[(y * side + x) as usize];
        let mix = |under: u8, over: u8| {
            (f32::from(under) * (1.0 - share) + f32::from(over) * share) as u8
        };
        Rgba([mix(GROUND[0], red), mix(GROUND[1], green), mix(GROUND[2], blue), u8::MAX])
    })
}

/// The project's icon, in the middle of a square.
fn fit(file: &[u8], side: u32) -> Result<RgbaImage, Diagnostic> {
    let mut reader = ImageReader::with_format(Cursor::new(file), image::ImageFormat::Png);
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_OWN_SIDE), Some(MAX_OWN_SIDE));
    reader.limits(limits);
    let own = reader.decode().map_err(refusal)?.resize(side, side, FilterType::CatmullRom);
    let mut square = RgbaImage::new(side, side);
    let margin = |length: u32| i64::from(side.saturating_sub(length) / 2);
    overlay(&mut square, &own.to_rgba8(), margin(own.width()), margin(own.height()));
    Ok(square)
}

fn encode(pixels: &RgbaImage) -> Result<Vec<u8>, Diagnostic> {
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Default, Prediction::Up);
    pixels.write_with_encoder(encoder).map_err(refusal)?;
    Ok(png)
}

fn refusal(error: image::ImageError) -> Diagnostic {
    let cause = format!("The icon cannot be read: {}.", error.to_string().trim_end_matches('.'));
    let remedy = format!("Save it as a PNG of 512 to {MAX_OWN_SIDE} pixels a side, or delete it.");
    Diagnostic::error(code::ICON, cause, remedy).in_file(OWN_ICON)
}
