//! How much memory Linux will let the process have.

use std::fs;
use std::path::Path;

/// The program and its stacks, which the allocator does not count.
const BESIDE_HEAP: usize = 16 << 20;
/// The allocator's own waste and the kernel's tables take up to one byte in so many.
const WASTE: usize = 16;

/// The bytes that the heap can take in the file system at `root`, if that says.
pub(super) fn for_heap(root: &Path) -> Option<usize> {
    let free = field(&root.join("proc/meminfo"), "MemAvailable:").map(|k| k.saturating_mul(1024));
    let groups = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let room = groups.lines().filter_map(|line| in_group(root, line)).chain(free).min()?;
    Some(room - (room / WASTE + BESIDE_HEAP).min(room / 2))
}

/// What is left under the tightest limit on the control group that a `line` names, as containers and
/// Slurm set it. The other processes of the group count, and its cached files do not.
fn in_group(root: &Path, line: &str) -> Option<usize> {
    let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
    let (mount, limit, used) = match controllers {
        "" => ("", "memory.max", "anon"),
        _ if controllers.split(',').any(|name| name == "memory") => {
            (controllers, "memory.limit_in_bytes", "total_rss")
        }
        _ => return None,
    };
    let left = |group: &Path| {
        let folder = root.join("sys/fs/cgroup").join(mount).join(group);
        let limit: usize = fs::read_to_string(folder.join(limit)).ok()?.trim().parse().ok()?;
        Some(limit.saturating_sub(field(&folder.join("memory.stat"), used).unwrap_or(0)))
    };
    Path::new(group).ancestors().filter_map(left).min()
}

/// The number after `name` in a file of such lines.
fn field(file: &Path, name: &str) -> Option<usize> {
    let table = fs::read_to_string(file).ok()?;
    table.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The room in MiB, on a machine with 4 GiB free and these files under `sys/fs/cgroup`.
    fn room(groups: &str, files: &[(&str, &str)]) -> usize {
        let root = std::env::temp_dir().join(format!("tda-room-{}", std::process::id()));
        let write = |path: &str, text: &str| {
            fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            fs::write(root.join(path), text).unwrap();
        };
        write("proc/meminfo", "MemFree: 1 kB\nMemAvailable: 4194304 kB\n");
        write("proc/self/cgroup", groups);
        files.iter().for_each(|(path, text)| write(&format!("sys/fs/cgroup/{path}"), text));
        let found = for_heap(&root);
        fs::remove_dir_all(root).unwrap();
        found.unwrap() >> 20
    }

    #[test]
    fn both_versions_of_control_groups_are_honoured_with_room_to_spare() {
        const GIB: &str = "1073741824\n";
        assert_eq!(room("0::/\n", &[("memory.max", "max\n")]), 4096 - 256 - 16);
        let second = [("job/memory.max", GIB), ("job/step/memory.max", "max\n")];
        assert_eq!(room("0::/job/step\n", &second), 1024 - 64 - 16);
        // What is kept back never takes more than half of a small limit.
        assert_eq!(room("0::/\n", &[("memory.max", "16777216\n")]), 8);
        let first = [
            ("memory/job/step/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/job/memory.limit_in_bytes", GIB),
            ("memory/job/memory.stat", "total_cache 99999999\ntotal_rss 536870912\n"),
        ];
        assert_eq!(room("5:cpu,cpuacct:/a\n4:memory:/job/step\n0::/\n", &first), 512 - 32 - 16);
        // A container sees its own group at the top, whatever its name outside.
        assert_eq!(room("4:memory:/docker/1\n", &[("memory/memory.limit_in_bytes", GIB)]), 944);
    }
}
