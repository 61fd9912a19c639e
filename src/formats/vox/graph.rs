//! A `.vox` file's scene graph, flattened into the models that its first frame shows.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use dot_vox::{Dict, DotVoxData, SceneNode};
use glam::I64Vec3;

/// The most nodes that a scene may expand to.
const MAX_NODES: usize = 1 << 18;
const MAX_DEPTH: usize = 256;

/// A parsed file.
pub struct Scene {
    pub data: DotVoxData,
    /// Each model that shows, and where.
    pub instances: Vec<(usize, Transform)>,
    /// The attributes of the root node.
    pub attributes: Dict,
}

impl Scene {
    pub fn parse(mut bytes: Vec<u8>) -> Result<Self> {
        fill_in_main_length(&mut bytes)?;
        let survey = Survey::of(&bytes)?;
        let data = dot_vox::load_bytes(&bytes).map_err(|error| anyhow!(error))?;
        let read = [data.models.len(), data.scenes.len(), data.layers.len()];
        ensure!(
            read == [survey.models, survey.nodes.len(), survey.layers.len()],
            "it is corrupt: a model, a node or a layer in it cannot be parsed"
        );
        let nodes: BTreeMap<_, _> = survey.nodes.into_iter().zip(&data.scenes).collect();
        let layers = survey.layers.into_iter().zip(&data.layers);
        let hidden_layers = layers.filter(|(_, layer)| layer.hidden()).map(|(id, _)| id).collect();
        let mut walk = Walk { nodes, hidden_layers, ..Walk::default() };
        let mut attributes = Dict::default();
        if let Some((&root, node)) = walk.nodes.first_key_value() {
            attributes.clone_from(attributes_of(node));
            walk.visit(root, Transform::IDENTITY)?;
        } else if !data.models.is_empty() {
            // Files from before the scene graph hold one model, or one for each frame.
            walk.instances.push((0, Transform::IDENTITY));
        }
        let instances = walk.instances;
        if let Some((missing, _)) = instances.iter().find(|(model, _)| *model >= data.models.len())
        {
            bail!("it is corrupt: its scene shows model {missing}, which it does not hold");
        }
        Ok(Self { data, instances, attributes })
    }
}

/// Tools that stream a file leave all zeros or all ones where the length of its chunks should be.
/// Any other wrong length means that the file was cut.
fn fill_in_main_length(bytes: &mut [u8]) -> Result<()> {
    let claimed = u64::from(word(bytes, 16)?);
    if (claimed + 1).is_power_of_two() {
        let length = bytes.len() as u32 - 20;
        bytes[16..20].copy_from_slice(&length.to_le_bytes());
    }
    Ok(())
}

/// What the chunks' headers promise. `dot_vox` skips a chunk that it cannot parse, and drops ids.
#[derive(Default)]
struct Survey {
    models: usize,
    nodes: Vec<u32>,
    layers: Vec<u32>,
}

impl Survey {
    fn of(bytes: &[u8]) -> Result<Self> {
        let mut rest = bytes.get(8..).unwrap_or_default();
        let (id, _, mut children) = next_chunk(&mut rest)?;
        ensure!(id == b"MAIN", "it is corrupt, or not MagicaVoxel's: it has no MAIN chunk");
        let mut survey = Self::default();
        let mut sizes = 0;
        while !children.is_empty() {
            let (id, content, nested) = next_chunk(&mut children)?;
            ensure!(nested.is_empty() && id.is_ascii(), "it is corrupt: a chunk's header is bad");
            match id {
                b"SIZE" => sizes += 1,
                b"XYZI" => survey.models += 1,
                b"nTRN" | b"nGRP" | b"nSHP" => survey.nodes.push(word(content, 0)?),
                b"LAYR" => survey.layers.push(word(content, 0)?),
                _ => {}
            }
        }
        ensure!(sizes == survey.models, "it is corrupt: a model lacks its size or its voxels");
        Ok(survey)
    }
}

const TRUNCATED: &str = "it is truncated or corrupt: a chunk runs past the end";

fn word(bytes: &[u8], at: usize) -> Result<u32> {
    Ok(u32::from_le_bytes(*bytes.get(at..).and_then(<[u8]>::first_chunk).context(TRUNCATED)?))
}

/// Takes a chunk's id, content and children off the front of `bytes`.
fn next_chunk<'a>(bytes: &mut &'a [u8]) -> Result<(&'a [u8], &'a [u8], &'a [u8])> {
    let (content, children) = (word(bytes, 4)? as usize, word(bytes, 8)? as usize);
    let mut take = |count| bytes.split_off(..count).context(TRUNCATED);
    Ok((&take(12)?[..4], take(content)?, take(children)?))
}

#[derive(Default)]
struct Walk<'a> {
    nodes: BTreeMap<u32, &'a SceneNode>,
    hidden_layers: std::collections::BTreeSet<u32>,
    ancestors: Vec<u32>,
    visited: usize,
    instances: Vec<(usize, Transform)>,
}

impl Walk<'_> {
    fn visit(&mut self, id: u32, world_from_parent: Transform) -> Result<()> {
        ensure!(!self.ancestors.contains(&id), "its scene graph has a cycle, through node {id}");
        self.visited += 1;
        ensure!(
            self.visited <= MAX_NODES && self.ancestors.len() < MAX_DEPTH,
            "its scene graph is too large: the limit is {MAX_NODES} nodes, {MAX_DEPTH} deep"
        );
        let node = *(self.nodes.get(&id))
            .with_context(|| format!("it is corrupt: its scene graph has no node {id}"))?;
        if attributes_of(node).get("_hidden").is_some_and(|hidden| hidden == "1") {
            return Ok(());
        }
        self.ancestors.push(id);
        match node {
            SceneNode::Transform { layer_id, .. } if self.hidden_layers.contains(layer_id) => {}
            SceneNode::Transform { frames, child, .. } => {
                let first = frames.iter().min_by_key(|frame| frame.frame_index().unwrap_or(0));
                let local = first.map(|frame| Transform::parse(&frame.attributes)).transpose()?;
                self.visit(*child, world_from_parent.after(local.unwrap_or(Transform::IDENTITY)))?;
            }
            SceneNode::Group { children, .. } => {
                children.iter().try_for_each(|&child| self.visit(child, world_from_parent))?;
            }
            SceneNode::Shape { models, .. } => {
                let first = models.iter().min_by_key(|model| model.frame_index().unwrap_or(0));
                self.instances.extend(first.map(|m| (m.model_id as usize, world_from_parent)));
            }
        }
        self.ancestors.pop();
        Ok(())
    }
}

fn attributes_of(node: &SceneNode) -> &Dict {
    let (SceneNode::Transform { attributes, .. }
    | SceneNode::Group { attributes, .. }
    | SceneNode::Shape { attributes, .. }) = node;
    attributes
}

/// Three whole numbers with spaces between them.
pub fn parse_triple(text: &str) -> Option<I64Vec3> {
    let numbers = text.split_whitespace().map(|number| number.parse::<i32>().ok().map(i64::from));
    Some(I64Vec3::from_array(numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?))
}

/// A quarter-turn rotation or a mirror, and then a shift, in the file's own axes.
#[derive(Clone, Copy)]
pub struct Transform {
    rows: [I64Vec3; 3],
    shift: I64Vec3,
}

impl Transform {
    const IDENTITY: Self = Self { rows: I64Vec3::AXES, shift: I64Vec3::ZERO };

    fn parse(frame: &Dict) -> Result<Self> {
        let mut transform = Self::IDENTITY;
        if let Some(text) = frame.get("_t") {
            transform.shift = parse_triple(text)
                .with_context(|| format!("it is corrupt: {text:?} is not a translation"))?;
        }
        if let Some(text) = frame.get("_r") {
            transform.rows = (text.trim().parse().ok().and_then(rotation_rows))
                .with_context(|| format!("it is corrupt: {text:?} is not a rotation"))?;
        }
        Ok(transform)
    }

    fn turn(&self, vector: I64Vec3) -> I64Vec3 {
        I64Vec3::from_array(self.rows.map(|row| row.dot(vector)))
    }

    fn after(self, first: Self) -> Self {
        let [x, y, z] = first.rows;
        Self {
            rows: self.rows.map(|row| row.x * x + row.y * y + row.z * z),
            shift: self.turn(first.shift) + self.shift,
        }
    }

    /// Where a voxel of a model of `size` lands. Voxels turn about their centres, hence the halves.
    pub fn place(&self, voxel: I64Vec3, size: I64Vec3) -> I64Vec3 {
        (self.turn((voxel - size / 2) * 2 + 1) >> 1) + self.shift
    }
}

/// Two bits each give the columns of the first two rows' ones, and three more the rows' signs.
fn rotation_rows(byte: u8) -> Option<[I64Vec3; 3]> {
    let (first, second) = (usize::from(byte & 3), usize::from(byte >> 2 & 3));
    (first != second && first < 3 && second < 3).then(|| {
        let columns = [first, second, 3 - first - second];
        [0, 1, 2]
            .map(|row| I64Vec3::AXES[columns[row]] * (1 - 2 * i64::from(byte >> (4 + row) & 1)))
    })
}
