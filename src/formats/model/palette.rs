//! Picking a few swatches to stand for many.

use std::collections::BTreeMap;

use super::Swatch;

/// The most in a model's palette.
pub const MOST_SWATCHES: usize = 255;

/// Adds swatches from `counts` to `palette` until it has them all, or has `limit`. Each next one is
/// the worst served so far, by its distance and by how many cells have it.
pub fn extend(palette: &mut Vec<Swatch>, counts: &BTreeMap<Swatch, u64>, limit: usize) {
    const UNSERVED: u64 = 1 << 24;
    let weighed = |(&swatch, &count): (&Swatch, &u64)| {
        let error = palette.iter().map(|&other| swatch.distance(other)).min();
        (swatch, count.isqrt(), error.unwrap_or(UNSERVED))
    };
    let mut wanted: Vec<_> = counts.iter().map(weighed).collect();
    while palette.len() < limit {
        let harms = wanted.iter().map(|&(swatch, weight, error)| (weight * error, swatch));
        let Some((1.., worst)) = harms.max() else { break };
        palette.push(worst);
        for (swatch, _, error) in &mut wanted {
            *error = swatch.distance(worst).min(*error);
        }
    }
}

/// The index of the swatch in `palette` that is nearest to `swatch`.
pub fn nearest(palette: &[Swatch], swatch: Swatch) -> usize {
    (0..palette.len()).min_by_key(|&index| swatch.distance(palette[index])).unwrap_or(0)
}

/// A palette for any number of swatches, such as a photograph's, and the index in it for each.
pub fn reduced(counts: &BTreeMap<Swatch, u64>) -> (Vec<Swatch>, impl Fn(Swatch) -> usize + use<>) {
    /// Past this many, near colours are pooled first, and the commonest of each pool stands for it.
    const MOST_UNPOOLED: usize = 4096;
    let mask = if counts.len() > MOST_UNPOOLED { 0xf8 } else { 0xff };
    let pool_of = move |of: Swatch| Swatch { color: of.color.map(|band| band & mask), ..of };
    let mut pools = BTreeMap::<Swatch, ((u64, Swatch), u64)>::new();
    for (&swatch, &count) in counts {
        let (commonest, total) = pools.entry(pool_of(swatch)).or_default();
        (*commonest, *total) = ((count, swatch).max(*commonest), *total + count);
    }
    let mut palette = Vec::new();
    let pooled = pools.values().map(|&((_, swatch), total)| (swatch, total)).collect();
    extend(&mut palette, &pooled, MOST_SWATCHES);
    let index = |(pool, ((_, swatch), _))| (pool, nearest(&palette, swatch));
    let indices: BTreeMap<_, _> = pools.into_iter().map(index).collect();
    (palette, move |swatch| indices.get(&pool_of(swatch)).copied().unwrap_or(0))
}
