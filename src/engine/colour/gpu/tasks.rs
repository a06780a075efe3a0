//! What the kernels are told. Each struct has the layout of its namesake in `kernels.cl`, and each field that names a
//! list, a table or a counter is its place in a buffer.

use bytemuck::{Pod, Zeroable};

use crate::engine::colour::sets::members;

/// The threads in a work-group.
pub const GROUP: u32 = crate::host::device::WORK_GROUP;
/// The nibbles in a piece. The moment bound leaves no half board with more queens.
pub const MOST_ROWS: usize = 12;
/// The indexed pieces that a streamed one meets at once.
pub const LEAF: u32 = 128;
/// The streamed pieces that are kept or dropped together, and the chunks that are.
pub const CHUNK: u32 = 32;
pub const SPAN: u32 = 32;
/// The buckets that one thread of `scan` takes.
pub const SCANNED: u32 = 8;
/// The odd keys that one work-group of `product` takes.
pub const PRODUCT_LINES: u32 = 32;
pub const NO_KEY: u16 = u16::MAX;

/// The source of the kernels, for a device with so many bytes of local memory.
pub fn source(local_memory: u64) -> String {
    // With two copies of its look-ups a work-group takes 42 kB, and with one 26.
    let copies = if local_memory >= 48 << 10 { 2 } else { 1 };
    format!(
        "#define GROUP {GROUP}\n#define MOST_ROWS {MOST_ROWS}\n#define LEAF {LEAF}\n#define CHUNK {CHUNK}\n\
         #define SPAN {SPAN}\n#define SCANNED {SCANNED}\n\
         #define PRODUCT_LINES {PRODUCT_LINES}\n#define NO_KEY {NO_KEY}\n#define COPIES {copies}\n#line 1\n{}",
        include_str!("kernels.cl")
    )
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Half {
    pub diagonals: [u64; MOST_ROWS],
    pub rows: u32,
    pub width: u32,
    pub first: u32,
    pub length: u32,
}

impl Half {
    /// These `rows` of a board of `size`, with the columns of one parity. So far its list is the one empty piece.
    pub fn new(size: u32, rows: u32, parity: u32) -> Half {
        let mut diagonals = [0; MOST_ROWS];
        for (place, row) in members(rows).enumerate() {
            diagonals[place] = 1 << ((row + parity) / 2) | 1 << (32 + (size - 1 - row + parity) / 2);
        }
        Half { diagonals, rows: rows.count_ones(), width: (size + 1 - parity) / 2, first: 0, length: 1 }
    }

    /// No key has more pieces than this.
    pub fn largest_cell(&self) -> u64 {
        (1..=u64::from(self.rows)).product()
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Extension {
    pub shorter: Half,
    pub depth: u32,
    pub open: u32,
    pub numbers: u32,
    pub counter: u32,
    pub longer: u32,
    pub writes: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Cells {
    pub side: Half,
    pub cells: u32,
    pub lengths: u32,
    pub stride: u32,
    pub padding: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct DenseJoin {
    pub index: Cells,
    pub stream: Cells,
    pub table: u32,
    pub index_groups: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Sort {
    pub side: Half,
    pub codes: [[u32; 16]; MOST_ROWS],
    pub bits: u32,
    pub padding: u32,
    pub keys: u32,
    pub buckets: u32,
    pub totals: u32,
    pub counter: u32,
    pub sorted: u32,
    pub is_second: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SparseJoin {
    pub index: Half,
    pub stream: Half,
    pub chunks: u32,
    pub spans: u32,
    pub table: u32,
    pub stride: u32,
    pub largest_entry: u32,
    pub wrapped: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Factor {
    pub table: u32,
    pub stride: u32,
    pub images: [u32; 2],
    pub joined: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Images {
    pub twin: u16,
    pub reversed: u16,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Columns {
    pub numbers: [u16; 2],
    pub is_below_rank: u16,
    pub is_mirrored: u16,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Product {
    pub factors: [Factor; 2],
    pub counts: [u32; 2],
}
