// Loads records of every alignment in every way, and writes them back changed.

struct Odd { one: u32, two: array<i32, 2> }
struct Record { columns: mat3x4f, three: vec3i, flag: u32, pair: vec2u, odd: array<Odd, 3>, last: f32 }

var<storage, read> records: array<Record>;
var<storage, read_write> whole: array<Record>;
var<storage, read_write> in_parts: array<Record>;
var<storage, read_write> counted: array<atomic<u32>>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let at = thread.x;
    whole[at] = records[at];
    let record = &records[i32(at)];
    for (var nth = 0; nth < 3; nth++) {
        in_parts[at].columns[nth] = record.columns[nth];
        in_parts[at].three[nth] = record.three[nth];
        switch nth {
            case 0: { in_parts[at].odd[0] = record.odd[nth]; }
            default: { in_parts[at].odd[nth] = Odd(record.odd[nth].one, array<i32, 2>(record.odd[nth].two[0], record.odd[nth].two[1])); }
        }
        // Each load must see the store before it.
        atomicStore(&counted[at], atomicLoad(&counted[at]) + 1u);
    }
    in_parts[at].pair = record.pair;
    in_parts[at].last = record.last;
    in_parts[at].flag = record.flag - 1u;
    in_parts[at].flag += 1u;
}
