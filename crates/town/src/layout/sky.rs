//! The day, the picture, the player and the camera.

use serde_json::json;

use super::Town;
use crate::plan::PAVING_HEIGHT;
use crate::spot::Spot;

pub fn lay(town: &mut Town, is_streamed: bool) {
    let sun = json!({ "color": "#ffe9c8", "intensity": 3.3, "azimuthDegrees": 10, "shadowDistance": 110 });
    let environment = json!({
        "skyColor": "#4a97e8",
        "horizonColor": "#f4e3cf",
        "groundColor": "#b8a89c",
        "fogDensity": if is_streamed { 0.007 } else { 0.0016 },
        "ambient": 1.25,
    });
    let post = json!({
        "passes": ["occlusion", "bloom", "grade"],
        "bloom": { "intensity": 0.35, "threshold": 1.2 },
        "grade": { "saturation": 1.05, "vignette": 0.2 },
    });
    (town.level.entity("sky", "Sky"))
        .with("Sun", sun)
        .with("Environment", environment)
        .with("DayCycle", json!({ "hour": 15, "dayLength": 1200 }))
        .with("PostStack", post);

    let start = Spot::CENTRE.at(0.0, PAVING_HEIGHT, 19.0);
    town.level.entity("player", "Player").with_prefab("fox").with_pose(start);
    (town.level.entity("camera", "Camera"))
        .with("Transform", json!({}))
        .with("Camera", json!({ "near": 0.2, "far": 1000 }))
        .with("CameraRig", json!({ "pitchDegrees": -6, "distance": 4.4 }));
    let touring = town.level.entity("tour", "Tour");
    touring.with("Transform", json!({})).with("Tour", json!({}));
    touring.with("Camera", json!({ "near": 0.2, "far": 1000, "priority": -1 }));
    if is_streamed {
        touring.with("StreamSource", json!({}));
        town.level.entity("grid", "Grid").with("Partition", json!({ "distance": 160 }));
    }
}
