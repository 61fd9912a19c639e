//! A `.vox` file's scene graph, flattened into the models that its first frame shows.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, anyhow, bail, ensure};
use dot_vox::{Dict, DotVoxData, SceneNode};

use super::chunks::{Inventory, fill_in_main_length};
use super::teardown;
use super::transform::Transform;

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
        let inventory = Inventory::of(&bytes)?;
        let mut data = dot_vox::load_bytes(&bytes).map_err(|error| anyhow!(error))?;
        let (indices, chunks): (Vec<_>, Vec<_>) = inventory.compressed.into_iter().unzip();
        for (index, model) in indices.into_iter().zip(teardown::inflate(&chunks)?) {
            data.models.insert(index.min(data.models.len()), model);
        }
        let read = [data.models.len(), data.scenes.len(), data.layers.len()];
        ensure!(
            read == [inventory.models, inventory.nodes.len(), inventory.layers.len()],
            "it is corrupt: a model, a node or a layer in it cannot be parsed"
        );
        let nodes: BTreeMap<_, _> = inventory.nodes.into_iter().zip(&data.scenes).collect();
        let layers = inventory.layers.into_iter().zip(&data.layers);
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

#[derive(Default)]
struct Walk<'a> {
    nodes: BTreeMap<u32, &'a SceneNode>,
    hidden_layers: BTreeSet<u32>,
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
