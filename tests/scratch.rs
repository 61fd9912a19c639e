//! x
mod common;
#[test]
fn bench() {
    let only = std::env::var("ONLY").unwrap().split(',').map(String::from).collect();
    zandbak::bench::Bench::new(common::gpu(), only, std::env::var("P").is_ok(), &mut |r| {
        println!("{r}");
        Ok(())
    })
    .run()
    .unwrap();
}
#[test]
#[ignore]
fn src() {
    let m = zandbak::materials::built_in().unwrap();
    for s in zandbak_compute::shaders() {
        std::fs::write(format!("/tmp/{}.wgsl", s.label), s.source(&m, None).unwrap()).unwrap();
    }
}
