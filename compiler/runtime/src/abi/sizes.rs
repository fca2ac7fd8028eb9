//! The sizes at which the runtime changes its ways. They are part of a program's descriptor, so that playfuzz can send
//! a small program down the paths of a large one, in the very runtime that users get.

/// Passes every row to the macro `$consumer`: the threshold, the field, its usual value, and its least.
#[macro_export]
macro_rules! size_table {
    ($consumer:ident) => {
        $consumer! {
            /// The least bytes that are allocated between collections.
            NURSERY nursery = 2 << 20, from 1;
            /// The least bytes of old cells that bring on a major collection.
            OLD_SPACE old_space = 8 << 20, from 1;
            /// The most minor collections in a row.
            MINOR_COLLECTIONS minor_collections = 1 << 30, from 0;
            /// Each run of free cells costs a slow allocation, so a block whose gaps have fewer bytes on average waits
            /// for a major collection.
            FREE_RUN free_run = 256, from 1;
            /// A string of at most this many bytes holds its own units.
            SHORT_STRING short_string = 40, from 1;
            /// The most units that are copied where a rope would do.
            APPENDED_UNITS appended_units = 512, from 1;
            /// The most elements that a new array holds in its own cell.
            INLINE_ELEMENTS inline_elements = 24, from 0;
            /// The fewest elements that an array grows by.
            GROWTH_STEP growth_step = 4, from 1;
            /// A shorter array doubles, for its old storage dies young. A longer one grows by half.
            DOUBLED_LENGTH doubled_length = 1 << 12, from 1;
            /// A store past the end never makes an array sparse that is then no longer than this.
            DENSE_INDICES dense_indices = 1 << 16, from 0;
            /// The same for `new Array(length)`, and for a store to `length`.
            DENSE_LENGTH dense_length = 1 << 25, from 0;
            /// An array is sparse if it has more holes than this for each element, and dense again with half as many.
            HOLES_PER_ELEMENT holes_per_element = 32, from 2;
            /// An object with more properties beyond its slots keeps them in a table.
            ANNEX_KEYS annex_keys = 32, from 0;
            /// The fewest entries that a table of properties has room for.
            TABLE_ENTRIES table_entries = 4, from 1;
            /// A shape with more slots gets a hash index.
            SCANNED_SLOTS scanned_slots = 8, from 0;
            /// The most threads that run tasks.
            THREADS threads = 16, from 1;
            /// The most bytes of standard output that wait to be written.
            OUTPUT_BUFFER output_buffer = 1 << 16, from 1;
        }
    };
}

macro_rules! define_sizes {
    ($($(#[$doc:meta])* $_threshold:ident $field:ident = $usual:expr, from $_least:literal;)+) => {
        #[repr(C)]
        pub struct Sizes {
            $($(#[$doc])* pub $field: usize,)+
        }

        impl Sizes {
            pub const USUAL: Self = Self { $($field: $usual,)+ };
        }
    };
}

size_table!(define_sizes);
