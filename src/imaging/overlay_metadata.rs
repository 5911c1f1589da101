//! The PNG metadata from which the reader recovers the cells under a route or an endpoint marker.

use crate::bitgrid::BitGrid;
use crate::geometry::Loc;

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;

/// The fields that follow the [`CellGeometry`](super::cell_geometry::CellGeometry) in the text
/// chunk of a PNG that shows a route, endpoint markers or a heat map.
pub struct OverlayMetadata {
    /// The margin on each side of the maze, in units of
    /// [`CellGeometry::scale`](super::cell_geometry::CellGeometry::scale) pixels.
    pub margin: usize,
    /// The result of [`compute_checksum`] for the maze's floor.
    pub checksum: u64,
    /// The cells that the endpoint markers can cover.
    pub covered_segments: Vec<RowSegment>,
}

/// Consecutive cells of one row.
pub struct RowSegment {
    /// The leftmost cell.
    pub first_cell: Loc,
    /// One digit per cell: `1` for wall and `0` for floor.
    pub digits: String,
}

impl OverlayMetadata {
    /// Formats the fields for the `tEXt` chunk, as `key=value` pairs.
    pub fn to_text(&self) -> String {
        let Self { margin, checksum, covered_segments } = self;
        let format_segment = |RowSegment { first_cell, digits }: &RowSegment| {
            format!("{},{},{digits}", first_cell.row, first_cell.col)
        };
        let segments: Vec<_> = covered_segments.iter().map(format_segment).collect();
        format!("margin={margin} checksum={checksum:016x} covered={}", segments.join(";"))
    }

    /// Parses the `data` of a `tEXt` chunk, and ignores malformed segments. Returns `None` if a
    /// field is missing or invalid.
    pub fn parse_chunk(data: &[u8]) -> Option<Self> {
        let text = str::from_utf8(data).ok()?;
        let find_field = |key| text.split(' ').find_map(|field| field.strip_prefix(key));
        let parse_segment = |segment: &str| {
            let mut values = segment.split(',');
            let first_cell = Loc::new(values.next()?.parse().ok()?, values.next()?.parse().ok()?);
            Some(RowSegment { first_cell, digits: values.next()?.to_owned() })
        };
        Some(Self {
            margin: find_field("margin=")?.parse().ok()?,
            checksum: u64::from_str_radix(find_field("checksum=")?, 16).ok()?,
            covered_segments: find_field("covered=")?
                .split(';')
                .filter_map(parse_segment)
                .collect(),
        })
    }

    /// Returns whether `cell` is a wall, or `None` if none of `covered_segments` includes `cell`.
    pub fn is_wall(&self, cell: Loc) -> Option<bool> {
        let segments = self.covered_segments.iter();
        segments.filter(|segment| segment.first_cell.row == cell.row).find_map(|segment| {
            let index = cell.col.checked_sub(segment.first_cell.col)?;
            Some(*segment.digits.as_bytes().get(index)? == b'1')
        })
    }
}

/// Returns the FNV-1a hash of the row, start column and end column of each horizontal run of set
/// cells of `floor`, hashed one integer at a time.
pub fn compute_checksum(floor: &BitGrid) -> u64 {
    let values = floor.runs().flat_map(|(row, run)| [row, run.start, run.end]);
    values.fold(FNV_OFFSET_BASIS, |hash, value| (hash ^ value as u64).wrapping_mul(FNV_PRIME))
}
