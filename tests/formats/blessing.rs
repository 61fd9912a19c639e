use zandbak::internal::golden::diff::bless;

use crate::Folder;
use crate::common::empty;

#[test]
fn a_damaged_result_is_not_blessed_over_a_good_one() {
    let (folder, world) = (Folder::new(), empty([4; 3]));
    for dump in ["golden", "actual"] {
        std::fs::create_dir(folder.path(dump)).unwrap();
    }
    for (golden, actual, blessed) in [
        ("a.zbk", "b.zbk", ["a.zbk", "b.zbk"]),
        ("golden/cells.npy", "actual/cells.npy", ["golden", "actual"]),
    ] {
        let good = folder.saved(&world, golden);
        folder.put(actual, &good[..good.len() - 1]);
        let error = bless(&folder.path(blessed[0]), &folder.path(blessed[1])).unwrap_err();
        assert!(format!("{error:#}").contains("truncated"), "{error:#}");
        assert_eq!(std::fs::read(folder.path(golden)).unwrap(), good);
    }
}
