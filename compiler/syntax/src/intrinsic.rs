//! The primitives that the library is written over. The oracle and the compiler each implement them.
//!
//! The library calls one as `$name(...)`. Its arguments must already be what the line says: an intrinsic converts
//! nothing, calls no code of the program and throws nothing, unless its line says so.

macro_rules! named {
    ($(#[$doc:meta])* $type:ident { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $type {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|each| each.name() == name)
            }
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    Math(MathFunction),
    /// `$newInt8Array(length)` and kin: a zeroed typed array. The length is an integer in 0..2^31.
    NewTyped(TypedKind),
    /// What the library writes as `Symbol.iterator` and the like.
    Symbol(WellKnown),
    Big(BigIntrinsic),
    Inline(InlineIntrinsic),
    Service(Service),
}

impl Intrinsic {
    /// Looks up a name without its `$`.
    pub fn from_name(name: &str) -> Option<Self> {
        (MathFunction::from_name(name).map(Self::Math))
            .or_else(|| name.strip_prefix("new").and_then(TypedKind::from_name).map(Self::NewTyped))
            .or_else(|| BigIntrinsic::from_name(name).map(Self::Big))
            .or_else(|| InlineIntrinsic::from_name(name).map(Self::Inline))
            .or_else(|| Service::from_name(name).map(Self::Service))
    }
}

named! {
    /// `Math`'s function of that name, on numbers. Those that ECMAScript lets an engine approximate are the C
    /// library's, so that the oracle, the constant folder and the runtime agree bit for bit.
    MathFunction {
        Abs = "abs", Floor = "floor", Ceil = "ceil", Trunc = "trunc", Round = "round", Sqrt = "sqrt",
        Fround = "fround", Clz32 = "clz32", Sin = "sin", Cos = "cos", Tan = "tan", Asin = "asin", Acos = "acos",
        Atan = "atan", Sinh = "sinh", Cosh = "cosh", Tanh = "tanh", Asinh = "asinh", Acosh = "acosh",
        Atanh = "atanh", Exp = "exp", Expm1 = "expm1", Log = "log", Log1p = "log1p", Log2 = "log2",
        Log10 = "log10", Cbrt = "cbrt", Min = "min", Max = "max", Imul = "imul", Atan2 = "atan2",
    }
}

impl MathFunction {
    pub fn arity(self) -> usize {
        if matches!(self, Self::Min | Self::Max | Self::Imul | Self::Atan2) { 2 } else { 1 }
    }
}

named! {
    TypedKind {
        Int8 = "Int8Array", Uint8 = "Uint8Array", Uint8Clamped = "Uint8ClampedArray", Int16 = "Int16Array",
        Uint16 = "Uint16Array", Int32 = "Int32Array", Uint32 = "Uint32Array", Float32 = "Float32Array",
        Float64 = "Float64Array",
    }
}

named! {
    /// The well-known symbols, by their names on `Symbol`.
    WellKnown {
        AsyncIterator = "asyncIterator", HasInstance = "hasInstance", IsConcatSpreadable = "isConcatSpreadable",
        Iterator = "iterator", Match = "match", MatchAll = "matchAll", Replace = "replace", Search = "search",
        Species = "species", Split = "split", ToPrimitive = "toPrimitive", ToStringTag = "toStringTag",
        Unscopables = "unscopables",
    }
}

named! {
    /// For big integers. Compiled code has them from the library's `big.ts`, and the oracle from `num-bigint`. Those that
    /// make one throw a `RangeError` if it has more than 2^30 bits.
    BigIntrinsic {
        /// `(finite integer)`
        Of = "bigOf",
        /// `(big integer)`: the nearest number.
        ToNumber = "bigToNumber",
        /// `(one or more valid digits, radix, whether it is negative)`
        Parse = "parseBig",
        /// `(big integer, radix)`
        Text = "bigText",
        /// `(big integer, safe count of bits, whether the highest of those is a sign)`: its lowest bits.
        Wrap = "wrapBig",
    }
}

/// What `$attributes` gives and `$redefine` takes.
pub mod attribute {
    pub const PRESENT: u32 = 1;
    pub const ENUMERABLE: u32 = 2;
    pub const CONFIGURABLE: u32 = 4;
    /// Never set along with `ACCESSOR`.
    pub const WRITABLE: u32 = 8;
    pub const ACCESSOR: u32 = 16;
}

named! {
    /// Intrinsics that the optimizer understands: each is a node of its own in the graph.
    InlineIntrinsic {
        /// `(value)`: whether it is an array.
        IsArray = "isArray",
        /// `(value)`: whether it is a typed array.
        IsTyped = "isTyped",
        /// `(length)`: an array of that many holes. The length is an integer in 0..2^32.
        NewArray = "newArray",
        /// `(array, value)`: appends to an extensible array with plain elements.
        Push = "push",
        /// `(array)`: removes and returns the last element of such an array, or `undefined`.
        Pop = "pop",
        /// `(array)`: the same for the first element, in amortized constant time.
        Shift = "shift",
        /// `(string, index)`: the code unit at an integer index within the string.
        CharCodeAt = "charCodeAt",
        /// `(a, b)`: `Object.is`.
        SameValue = "sameValue",
        /// `(value)`: whether it is an object that `$restrict` has not seen. It asks no proxy.
        IsExtensible = "isExtensible",
        /// `(value)`: whether `$makeProxy` has seen it.
        IsProxy = "isProxy",
        /// `(value)`: whether it is a class, or a function written with `function`.
        IsConstructor = "isConstructor",
        /// `()`: whether the program [reflects](crate::Openness::reflects). The branch that it rules out is not built.
        Reflects = "reflects",
        /// `()`: likewise, whether it [has symbols](crate::Openness::has_symbols).
        HasSymbols = "hasSymbols",
        /// `()`: likewise, whether it [has big integers](crate::Openness::has_bigints).
        HasBigInts = "hasBigInts",
        /// `()`: likewise, whether it [has buffers](crate::Openness::has_buffers).
        HasBuffers = "hasBuffers",
        /// `()`: likewise, whether it [may detach](crate::Openness::may_detach) one.
        MayDetach = "mayDetach",
        /// `()`: likewise, whether it [names `stack`](crate::Openness::has_stacks).
        HasStacks = "hasStacks",
        /// `()`: likewise, whether a module of Node [provides](crate::Openness::provides) the library with anything.
        Provides = "provides",
        /// `()`: whether some function of the program [is sloppy](crate::Openness::is_sloppy).
        HasSloppyCode = "hasSloppyCode",
        /// `()`: likewise, whether its text may define a property called `return`.
        DefinesReturn = "definesReturn",
        /// `(value)`: `true` only if it is proved that `$redefine` touches no element and no `length` of it, and that
        /// neither it nor a prototype is a proxy, and that no prototype has elements. See [proofs](crate::Openness).
        HasPlainElements = "hasPlainElements",
        /// `(value, literal key or well-known symbol)`: `true` only if it is proved that the lookup passes only the
        /// prototypes that the value's class gave it, and finds what the library put there, or nothing where it put nothing.
        IsOriginal = "isOriginal",
        /// `(object, key, receiver)`: reads a property, and gives a getter that receiver. Throws what that throws.
        GetWith = "getWith",
        /// `(object, key, value)`: CreateDataPropertyOrThrow, for a proxy too. The key is a primitive.
        Define = "define",
        /// `(object, "literal key", value)`: the same, but the property is not enumerable. The `name` and `length` of a
        /// function stay read-only.
        DefineHidden = "defineHidden",
        /// `()`: an empty object without a prototype.
        NewBareObject = "newBareObject",
        /// `(object or null)`: an empty object with that prototype. It inherits no `$name` and no private member.
        CreateObject = "createObject",
        /// `(constructor, array, constructor)`: `new`, with the elements as arguments and the last as `new.target`.
        /// Throws what that throws.
        Construct = "construct",
        /// `(function, this, array)`: calls with the elements as arguments. Throws what the call throws.
        Apply = "apply",
        /// `(object)`: takes its re-entrant lock.
        Lock = "lock",
        /// `(object)`: releases it once.
        Unlock = "unlock",
        /// `(count, function)`: `parallel`, for an integer count in 0..2^31. Throws what a task throws.
        Parallel = "parallel",
    }
}

named! {
    /// Intrinsics that are calls into the runtime.
    Service {
        /// `(value)`: an integer in 0..2^30, equal for values that are the same key of a `Map`.
        Hash = "hash",
        /// `(string, start, end)`: for integers with 0 <= start <= end <= length.
        Substring = "substring",
        /// `(unit)`: for an integer in 0..65536.
        FromCharCode = "fromCharCode",
        /// `(string, needle, from)`: the first match at or after an integer in 0..=length, or -1.
        IndexOf = "indexOf",
        /// `(string)`
        ToUpperCase = "toUpperCase",
        /// `(string)`
        ToLowerCase = "toLowerCase",
        /// `(finite number below 1e21 in size, digits in 0..=100)`
        ToFixed = "toFixed",
        /// `(finite number, digits in 0..=100)`: `toExponential`, from which the library makes `toPrecision`.
        ToExponential = "toExponential",
        /// `(object)`: a fresh array of its own enumerable string keys in JavaScript's order. This and the next
        /// eleven take any object but a proxy. A key is a string or a symbol.
        Keys = "keys",
        /// `(object)`: the same for all its own keys, the symbols last.
        OwnKeys = "ownKeys",
        /// `(object)`: those, but for the hidden ones that only Node has. Nothing can make them enumerable.
        KnownKeys = "knownKeys",
        /// `(object, key)`
        HasOwn = "hasOwn",
        /// `(object, key)`: the [`attribute`]s of the own property, or 0.
        Attributes = "attributes",
        /// `(object, key)`: the getter of an own accessor, or `undefined`.
        Getter = "getter",
        /// `(object, key)`: likewise.
        Setter = "setter",
        /// `(object, key, attributes, value or getter, setter)`: makes or replaces an own property, which the caller has
        /// found to be allowed. It keeps its place among the keys. A new element may lengthen an array. The `length` of
        /// an array only takes the attributes, and the key is no element of a typed array.
        Redefine = "redefine",
        /// `(object, level)`: 1 prevents extensions, 2 also seals, and 3 also freezes. The elements of a typed array
        /// stay as they are.
        Restrict = "restrict",
        /// `(object)`: the highest such level that it has been given, or 0.
        Restriction = "restriction",
        /// `(object)`: its prototype, or `null`. It passes over the library's classes that Node does not have.
        PrototypeOf = "prototypeOf",
        /// `(object, object or null)`: the caller has ruled out a cycle. `$name`s and private members are still inherited
        /// as before.
        SetPrototype = "setPrototype",
        /// `(object)`: from now on, operators hand all but its `$name`s and private members to `$proxyGet` and kin.
        MakeProxy = "makeProxy",
        /// `(object, value)`: may copy all own properties of the value at once, if they are ordinary data and the object is
        /// an extensible literal that has none. Says whether it did.
        CopyPlain = "copyPlain",
        /// `(value)`: may say yes if it is a built-in object or a direct instance of one, with no property beyond its
        /// elements and those that it was made with, and the program has so far changed no built-in prototype and no
        /// symbol of a built-in.
        IsPristine = "isPristine",
        /// `(value, gap)`: may give what `JSON.stringify` does, if that would run none of the program's code. Else
        /// `undefined`.
        PlainJson = "plainJson",
        /// `(array, value, from)`: `from`, or a later index before which all are own elements that differ from the
        /// value.
        SkipUnequal = "skipUnequal",
        /// `(typed array)`: may sort its numbers. Says whether it did.
        SortTyped = "sortTyped",
        // Each of the next three may do what the loop that follows it in the library would, and says whether it did. If
        // not, it may have done a part, which the loop does again. So the loop alone tells the optimizer where the
        // values go.
        /// `(new array, to, array, from, count)`: stores elements, none of them a hole. `to` is at most the length.
        CopyElements = "copyElements",
        /// `(object, value, assigns, keys to leave out or undefined)`: defines or assigns the value's enumerable
        /// properties.
        CopyEntries = "copyEntries",
        /// `(empty array, value)`: pushes the values of its enumerable properties.
        PushValues = "pushValues",
        /// `(string or undefined)`: a fresh symbol with that description.
        NewSymbol = "newSymbol",
        /// `(symbol)`: a string, or `undefined`.
        Description = "description",
        /// `(function)`: its text; `null` if it is the library's; `undefined` if the text is not kept.
        SourceOf = "sourceOf",
        /// `(typed array, start, end)`: a view of the same memory, for integers with 0 <= start <= end <= length.
        Subarray = "subarray",
        /// `(typed array, typed array, byte, length)`: a view, of the first one's kind, on the memory of the second from that
        /// byte on. It lies within the second.
        View = "view",
        /// `(array, to, from, count)`: copies elements and holes between two ranges of an array that `$push` takes.
        /// The ranges lie within it and may overlap.
        MoveElements = "moveElements",
        /// `(typed array, to, typed array, from, count)`: may copy a range of the second into the first at once, if they are
        /// of one kind. The ranges lie within them and may overlap. Says whether it did.
        MoveTyped = "moveTyped",
        /// `(object)`: notes that this thread is joining it, and gives `true`; gives `false` if it already is.
        BeginJoin = "beginJoin",
        /// `(object)`: ends the last `$beginJoin` that gave `true`, which was of this object.
        EndJoin = "endJoin",
        /// `(stream, ...values)`: `console.log` to stream 1 or 2, with `%s` and kin, written whole. It runs no code of
        /// the program: where Node would, it is unsupported.
        Print = "print",
        /// `(stream, array)`: the same for the elements of an array.
        PrintAll = "printAll",
        /// `(stream, string)`
        Write = "write",
        /// `()`: writes what standard output holds back. Gives the `errno` of a write to it that has failed since the last
        /// call, or 0.
        Flush = "flush",
        /// `(number, a, b, c, d)`: that system call of x86-64 Linux, and its result or negated `errno`. A string stands for
        /// a C string, a typed array for its address, and an array for a list of C strings.
        SystemCall = "systemCall",
        /// `(bytes, start, end)`: those as UTF-8, with U+FFFD for what is not.
        DecodeUtf8 = "decodeUtf8",
        /// `(string, bytes)`: writes its UTF-8 if there is room, and gives the length of that.
        EncodeUtf8 = "encodeUtf8",
        /// `()`: each variable as `name=value`, with a NUL after it.
        Environment = "environment",
        /// `()`: a string that stands for the calls in progress.
        Frames = "frames",
        /// `(such a string, or undefined for those of the last throw)`: the lines that they are in an error's `stack`.
        FramesText = "framesText",
        /// `()`: a fresh array of the program's path and its arguments.
        Arguments = "arguments",
        /// `()`: a number from 0 up to 1.
        Random = "random",
        /// `(clock)`: 0 is milliseconds since 1970, 1 milliseconds since the start, 2 processor microseconds.
        Clock = "clock",
        /// `(milliseconds since the start)`: waits until then, and gives the time on that clock. The interpreters only pretend.
        WaitUntil = "waitUntil",
        /// `(milliseconds since 1970, of a year in -9000..9000)`: how many milliseconds the local time is ahead then.
        ZoneOffset = "zoneOffset",
        /// `(the same)`: the abbreviation of the local time zone then.
        ZoneName = "zoneName",
        /// `(source, valid flags)`: a string that only `$matchPattern` understands, or `undefined` for a syntax error.
        CompilePattern = "compilePattern",
        /// `(such a string, text, index in 0..=length)`: whether there is a match from there on, or there if it is sticky.
        MatchPattern = "matchPattern",
        /// `(index)`: of this thread's last match, where group `index >> 1` starts or, if the index is odd, ends; or -1.
        Capture = "capture",
        /// `(int32)`: flushes the output and ends the program.
        Exit = "exit",
        /// `(string)`: ends the program with `unsupported: ...` and status 70.
        Unsupported = "unsupported",
    }
}
