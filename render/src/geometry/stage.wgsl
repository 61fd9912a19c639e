var<uniform> stage: u32;
var<storage, read> sightings: array<Sighting>;
var<storage, read_write> picks: array<Pick>;
// The quads to draw, as patches. The first item is not one: it holds the size of a batch, and their count.
var<storage, read_write> listed_quads: array<vec2u>;

fn mesh_of(chunk: u32) -> u32 { return mesh_index(select(SOLID, CLEAR, stage == CLEAR_STAGE), chunk); }
