//! Answers questions about a region: where its accesses go, how often it runs, and what must stay in order.

mod access;
mod algebra;
mod bytes;
mod count;
mod dependence;
mod overlap;
mod poly;

pub use access::{Address, Aliasing, Group, base_and_offset, is_store, stored_type};
pub use algebra::{Algebra, Bounds, is_counter, root_of};
pub use bytes::{Byte, bytes_of};
pub use count::{Counting, last_iteration, strip_length};
pub use dependence::{Dependences, order_accesses};
pub use overlap::iterations_to_crossing;
pub use poly::Poly;
