//! The table of entry points. The runtime's exports are generated from the same rows, so the two cannot disagree.

/// How an argument or a result is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// Boxed, in a general register.
    Value,
    /// A raw pointer.
    Object,
    /// A raw pointer, to a rope or a flat string.
    Str,
    /// An `i64`.
    Int,
    /// 0 or 1, in all 64 bits.
    Bool,
    /// In an SSE register.
    Double,
    /// The address of what the entry's line describes.
    Address,
    /// No result.
    Void,
}

/// What a call may do. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Leaf,
    Collects,
    /// It returns a `Value`, or `EXCEPTION`.
    Throws,
}

/// Passes every row to the macro `$consumer`. The thread comes before the parameters that a row lists.
macro_rules! entry_table {
    ($consumer:ident) => {
        $consumer! {
            // Conversions and operators. The other arithmetic operators are `ToNumber` and an instruction.
            ToNumber: Throws to_number(value: Value) -> Value;
            ToString: Throws to_string(value: Value) -> Value;
            /// Gives a primitive or a symbol.
            ToKey: Throws to_primitive_key(value: Value) -> Value;
            ToBoolean: Leaf to_boolean(value: Value) -> Bool;
            PrimitiveToNumber: Collects primitive_to_number(value: Value) -> Double;
            PrimitiveToString: Collects primitive_to_string(value: Value) -> Str;
            /// The result is sign-extended.
            ToInt32: Leaf to_int32(number: Double) -> Int;
            Typeof: Leaf type_of(value: Value) -> Str;
            Add: Throws add(left: Value, right: Value) -> Value;
            Less: Throws less(left: Value, right: Value) -> Value;
            LessEqual: Throws less_equal(left: Value, right: Value) -> Value;
            Greater: Throws greater(left: Value, right: Value) -> Value;
            GreaterEqual: Throws greater_equal(left: Value, right: Value) -> Value;
            LooseEqual: Throws loose_equal(left: Value, right: Value) -> Value;
            StrictEqual: Collects strict_equal(left: Value, right: Value) -> Bool;
            SameValue: Collects same_value(left: Value, right: Value) -> Bool;
            Remainder: Leaf remainder(left: Double, right: Double) -> Double;
            /// `**`. The approximated functions of `Math` are the C library's, under their own names.
            Power: Leaf power(left: Double, right: Double) -> Double;
            /// `Math.round`
            Round: Leaf round(number: Double) -> Double;

            // Strings.
            Concat: Collects concat(left: Str, right: Str) -> Str;
            /// Returns the frame buffer if the result fits in it. The buffer may hold an operand.
            ConcatIn: Collects concat_in(buffer: Address, left: Str, right: Str) -> Str;
            NumberToString: Collects number_to_string(number: Double) -> Str;
            NumberToStringIn: Leaf number_to_string_in(buffer: Address, number: Double) -> Str;
            /// Sets the string's `STRING_DATA`, and returns the string.
            Flatten: Collects flatten(string: Str) -> Str;
            StringEqual: Collects string_equal(left: Str, right: Str) -> Bool;
            /// -1, 0 or 1.
            StringCompare: Collects string_compare(left: Str, right: Str) -> Int;
            CharCodeAt: Collects char_code_at(string: Str, index: Int) -> Int;

            // Properties. A named key is a static string, perhaps private. Its cache is a word of writable data for each
            // site, at first `EMPTY_CACHE`. Those that store return `undefined`.
            GetNamed: Throws get_named(object: Value, key: Str, cache: Address) -> Value;
            SetNamed: Throws set_named(object: Value, key: Str, value: Value, cache: Address) -> Value;
            /// Makes an own property under a private or hidden key.
            DefineUnlisted: Throws define_unlisted(object: Value, key: Str, value: Value, cache: Address) -> Value;
            /// The key is any value.
            Get: Throws get(object: Value, key: Value) -> Value;
            Set: Throws set(object: Value, key: Value, value: Value) -> Value;
            /// Looks the key up from `start`, for `this`.
            GetSuper: Throws get_super(start: Value, key: Value, this: Value) -> Value;
            /// Makes an own data property. The key is any value, or a boxed private key.
            Define: Throws define(object: Value, key: Value, value: Value) -> Value;
            DefineHidden: Throws define_hidden(object: Value, key: Value, value: Value) -> Value;
            Delete: Throws delete(object: Value, key: Value) -> Value;
            /// `key in object`. The key is any value, or a boxed private key.
            Has: Throws has(object: Value, key: Value) -> Value;
            /// By the prototypes that the object was made with.
            InstanceOf: Throws instance_of(value: Value, class: Value) -> Value;
            IsExtensible: Leaf is_extensible(value: Value) -> Bool;
            IsProxy: Leaf is_proxy(value: Value) -> Bool;
            /// Whether it is an object whose shape has that flag.
            HasFlag: Leaf has_flag(value: Value, flag: Int) -> Bool;

            // Objects and calls.
            /// An object of any kind but a typed array, with no property but its settled slots.
            NewObject: Collects new_object(shape: Int) -> Object;
            /// The same for the instance shape of a constructor, with its prototype. Throws for any other value.
            Instantiate: Throws instantiate(class: Value) -> Value;
            /// Throws if the callee is no function.
            Call: Throws call(callee: Value, this: Value, count: Int, arguments: Address) -> Value;
            Apply: Throws apply(callee: Value, this: Value, arguments: Object) -> Value;

            // Arrays.
            /// That many holes.
            NewArray: Collects new_array(shape: Int, length: Int) -> Object;
            /// The same, but it may be sparse.
            NewSized: Collects new_sized(shape: Int, length: Int) -> Object;
            /// A copy of boxed values; none if the count is negative.
            ArrayFrom: Collects array_from(shape: Int, count: Int, values: Address) -> Object;
            NewTyped: Collects new_typed(shape: Int, length: Int) -> Object;
            Push: Collects push(array: Object, value: Value) -> Void;
            Pop: Collects pop(array: Object) -> Value;
            Shift: Collects shift(array: Object) -> Value;

            // Exceptions. Each of these always throws.
            /// A `throw` statement: also notes where it is.
            Throw: Throws throw(value: Value) -> Value;
            ThrowError: Throws throw_error(class: Int, message: Str) -> Value;

            // Threads. Locks are released in the reverse order of taking them.
            Lock: Collects lock(object: Object) -> Void;
            Unlock: Leaf unlock(object: Object) -> Void;
            Parallel: Throws parallel(count: Int, task: Value) -> Value;

            // The library's services, under the names and with the meanings that they have there.
            Hash: Collects hash(value: Value) -> Int;
            Substring: Collects substring(string: Str, start: Int, end: Int) -> Str;
            FromCharCode: Collects from_char_code(unit: Int) -> Str;
            IndexOf: Collects index_of(string: Str, needle: Str, from: Int) -> Int;
            ToUpperCase: Collects to_upper_case(string: Str) -> Str;
            ToLowerCase: Collects to_lower_case(string: Str) -> Str;
            ToFixed: Collects to_fixed(number: Double, digits: Int) -> Str;
            ToExponential: Collects to_exponential(number: Double, digits: Int) -> Str;
            Keys: Collects keys(object: Object) -> Object;
            OwnKeys: Collects own_keys(object: Object) -> Object;
            KnownKeys: Collects known_keys(object: Object) -> Object;
            HasOwn: Collects has_own(object: Object, key: Value) -> Bool;
            Attributes: Collects attributes(object: Object, key: Value) -> Int;
            Getter: Collects getter(object: Object, key: Value) -> Value;
            Setter: Collects setter(object: Object, key: Value) -> Value;
            Redefine: Collects redefine(object: Object, key: Value, attributes: Int, value: Value, setter: Value) -> Void;
            Restrict: Leaf restrict(object: Object, level: Int) -> Void;
            Restriction: Leaf restriction(object: Object) -> Int;
            PrototypeOf: Leaf prototype_of(object: Object) -> Value;
            SetPrototype: Collects set_prototype(object: Object, prototype: Value) -> Void;
            MakeProxy: Collects make_proxy(object: Object) -> Void;
            CopyPlain: Collects copy_plain(target: Object, source: Value) -> Bool;
            IsPristine: Leaf is_pristine(value: Value) -> Bool;
            PlainJson: Collects plain_json(value: Value, gap: Str) -> Value;
            SkipUnequal: Collects skip_unequal(array: Object, value: Value, from: Int) -> Int;
            SortTyped: Leaf sort_typed(array: Object) -> Bool;
            CopyElements: Collects copy_elements(target: Object, to: Int, source: Object, from: Int, count: Int) -> Bool;
            CopyEntries: Collects copy_entries(target: Object, source: Value, assigns: Value, left_out: Value) -> Bool;
            PushValues: Collects push_values(target: Object, source: Value) -> Bool;
            NewSymbol: Collects new_symbol(description: Value) -> Value;
            Description: Collects description(symbol: Value) -> Value;
            SourceOf: Leaf source_of(function: Object) -> Value;
            Subarray: Collects subarray(array: Object, start: Int, end: Int) -> Object;
            View: Collects view(example: Object, memory: Object, byte: Int, length: Int) -> Object;
            MoveTyped: Leaf move_typed(target: Object, to: Int, source: Object, from: Int, count: Int) -> Bool;
            MoveElements: Collects move_elements(array: Object, to: Int, from: Int, count: Int) -> Void;
            BeginJoin: Leaf begin_join(array: Object) -> Bool;
            EndJoin: Leaf end_join(array: Object) -> Void;
            /// The values are boxed.
            Print: Collects print(stream: Int, count: Int, values: Address) -> Void;
            PrintAll: Collects print_all(stream: Int, array: Object) -> Void;
            Write: Collects write(stream: Int, string: Str) -> Void;
            Flush: Leaf flush() -> Int;
            SystemCall: Collects system_call(number: Int, a: Value, b: Value, c: Value, d: Value) -> Int;
            DecodeUtf8: Collects decode_utf8(bytes: Object, start: Int, end: Int) -> Str;
            EncodeUtf8: Collects encode_utf8(text: Str, bytes: Object) -> Int;
            Environment: Collects environment() -> Str;
            Frames: Collects frames() -> Str;
            FramesText: Collects frames_text(frames: Value) -> Str;
            Arguments: Collects arguments() -> Object;
            Random: Leaf random() -> Double;
            Clock: Leaf clock(clock: Int) -> Double;
            WaitUntil: Collects wait_until(milliseconds: Double) -> Double;
            ZoneOffset: Leaf zone_offset(time: Double) -> Int;
            ZoneName: Collects zone_name(time: Double) -> Str;
            CompilePattern: Collects compile_pattern(source: Str, flags: Str) -> Value;
            MatchPattern: Collects match_pattern(program: Str, text: Str, from: Int) -> Bool;
            Capture: Leaf capture(index: Int) -> Int;
            Exit: Leaf exit(status: Int) -> Void;
            Unsupported: Collects unsupported(what: Str) -> Void;

            // Assertions of checked programs. One that fails aborts with a message that quotes `what`, a static string.
            /// The mask is made of `IS_UNDEFINED` and its kin.
            CheckKinds: Leaf check_kinds(value: Value, mask: Int, least: Double, most: Double, what: Str) -> Void;
            /// Before a store: the value lives in no frame that ends before the holder does. The holder is a raw
            /// object, or null for a global.
            CheckStore: Leaf check_store(holder: Address, value: Value, what: Str) -> Void;
            /// Before a return or a throw: the value lives in no frame below this frame pointer.
            CheckOutlives: Leaf check_outlives(value: Value, frame: Address, what: Str) -> Void;
            /// In place of an elided `Lock`: no other thread has locked the object, and none will.
            CheckUnshared: Leaf check_unshared(object: Object, what: Str) -> Void;
        }
    };
}

macro_rules! define_entries {
    ($($(#[$doc:meta])* $entry:ident: $effect:ident $name:ident($($_name:ident: $type:ident),*) -> $result:ident;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Entry {
            $($(#[$doc])* $entry,)+
        }

        impl Entry {
            pub const ALL: &[Self] = &[$(Self::$entry,)+];

            pub fn symbol(self) -> &'static str {
                match self {
                    $(Self::$entry => concat!("play_", stringify!($name)),)+
                }
            }

            /// Those after the thread.
            pub fn parameters(self) -> &'static [Type] {
                match self {
                    $(Self::$entry => &[$(Type::$type),*],)+
                }
            }

            pub fn result(self) -> Type {
                match self {
                    $(Self::$entry => Type::$result,)+
                }
            }

            pub fn effect(self) -> Effect {
                match self {
                    $(Self::$entry => Effect::$effect,)+
                }
            }
        }
    };
}

entry_table!(define_entries);

impl Entry {
    pub fn collects(self) -> bool {
        self.effect() >= Effect::Collects
    }

    pub fn throws(self) -> bool {
        self.effect() == Effect::Throws
    }
}
