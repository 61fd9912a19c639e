//! A beest as the renderer sees it.

use super::{Rod, RodFinish};
use crate::beest::{Beest, Finish};

const CHROME: [u8; 3] = [236, 238, 242];
const WIRE: [u8; 3] = [120, 225, 255];
const WIRE_RADIUS: f32 = 0.05;

pub(super) fn rods_of(beest: Beest) -> impl Iterator<Item = Rod> {
    let finish = beest.finish();
    beest.pieces().into_iter().map(move |piece| {
        let (radius, color, finish) = match finish {
            Finish::Tube => (piece.radius, piece.color, RodFinish::Matt),
            Finish::Mirror => (piece.radius, CHROME, RodFinish::Mirror),
            Finish::Wireframe => (WIRE_RADIUS, WIRE, RodFinish::Glowing),
        };
        Rod { from: piece.from, to: piece.to, radius, color, finish }
    })
}
