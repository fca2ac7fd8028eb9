//! What a generated program can use: parts of the language, and patterns that an optimizer looks for.

use crate::{Audience, Dialect};

macro_rules! features {
    ($($dialect:ident { $($feature:ident = $name:literal: $description:literal,)+ })+) => {
        /// A part of the language, or a pattern that an optimizer looks for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Feature {
            $($(#[doc = $description] $feature,)+)+
        }

        impl Feature {
            pub const ALL: &[Feature] = &[$($(Feature::$feature,)+)+];

            /// Its name in reports and in the grammar.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Feature::$feature => $name,)+)+
                }
            }

            /// What it is, in one line.
            pub fn description(self) -> &'static str {
                match self {
                    $($(Feature::$feature => $description,)+)+
                }
            }

            /// Whether programs of `dialect` can use it.
            pub fn is_in(self, dialect: Dialect) -> bool {
                let smallest = match self {
                    $($(Feature::$feature)|+ => Dialect::$dialect,)+
                };
                smallest <= dialect
            }
        }
    };
}

impl Feature {
    /// The feature whose [`name`](Self::name) this is.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|feature| feature.name() == name)
    }

    pub(crate) fn is_of_object_model(self) -> bool {
        !self.is_in(Dialect::Full)
    }

    /// Whether using it puts a whole program in playc's open mode, which is dearer to compile.
    pub fn reflects(self) -> bool {
        use Feature::*;
        let spares = matches!(
            self,
            Symbols
                | IterationProtocol
                | WeakCollections
                | SparseArrays
                | DynamicObjects
                | IntegrityLevels
                | FunctionLengths
                | Generators
                | IteratorHelpers
                | Async
                | Timers
                | Patterns
                | Dates
                | TaggedTemplates
                | Uris
                | SetOperations
                | BigInts
                | Buffers
                | BulkOperations
        );
        self.is_of_object_model() && !spares
    }

    /// The most demanding audience that may be given it.
    pub(crate) fn last_audience(self) -> Audience {
        use Feature::*;
        match self {
            ApproximateMath | BuiltinAssignment | UnsupportedOperations => Audience::Playc,
            TypeSyntax | Enums | ParameterProperties | Modules => Audience::Node,
            FunctionNames | ConsoleFormats | UncaughtError | Locks | LocalLocks | Parallel => Audience::Node,
            DeadZone | ConversionEffects | GetterEffects | FrozenObjects => Audience::Engine,
            GlobalObject | Async | Timers => Audience::Node,
            _ if self.is_of_object_model() => Audience::Engine,
            _ => Audience::Portable,
        }
    }
}

// A new feature goes at the end, so that the others keep their numbers.
features! {
    Core {
        Arithmetic = "arithmetic": "The binary operators + - * / % and **",
        Bitwise = "bitwise": "The operators & | ^ ~ and the shifts",
        Comparison = "comparison": "The relational and equality operators",
        Logical = "logical": "The operators ! && || and ??",
        Conditional = "conditional": "The operator ?:",
        Assignment = "assignment": "Compound assignments, and assignments used as values",
        Increment = "increment": "The operators ++ and --",
        TypeTests = "type-tests": "The operators typeof and instanceof",
        Coercion = "coercion": "Conversions between primitives, implicit or by Number, String and Boolean",
        ObjectCoercion = "object-coercion": "Objects with their own valueOf or toString",
        Math = "math": "The functions and constants of Math",
        NumberFunctions = "number-functions": "Number's constants and tests, isNaN, isFinite, Object.is and toFixed",
        Strings = "strings": "String literals and their basic operations",
        Templates = "templates": "Template literals",
        StringBuilding = "string-building": "Strings that grow by appending",
        Arrays = "arrays": "Arrays and their basic operations",
        Holes = "holes": "Arrays with missing elements",
        ArrayLength = "array-length": "Arrays that grow and shrink",
        Objects = "objects": "Object literals and their fields",
        DynamicProperties = "dynamic-properties": "Properties that are added, deleted, computed or tested with `in`",
        KeyOrder = "key-order": "Object.keys, and the order of keys",
        If = "if": "If statements",
        Switch = "switch": "Switch statements",
        Loops = "loops": "For, while and do loops",
        ForOf = "for-of": "For...of loops",
        Labels = "labels": "Labelled statements",
        Jumps = "jumps": "Break, continue and early returns",
        TryCatch = "try-catch": "Throw, try and catch",
        Finally = "finally": "Finally blocks",
        ErrorClasses = "error-classes": "Error objects, and subclasses of Error",
        RuntimeErrors = "runtime-errors": "Errors raised by operators and by the library",
        UncaughtError = "uncaught-error": "A throw that ends the program",
        DeadZone = "dead-zone": "Uses of a binding before its initialization, and assignments to constants",
        Hoisting = "hoisting": "Var declarations, and functions used before their place",
        Functions = "functions": "Functions of every kind",
        Closures = "closures": "Arrows, function expressions and nested functions",
        PerTurnBindings = "per-turn-bindings": "Closures over the variables of a loop",
        Recursion = "recursion": "Functions that call themselves",
        DefaultParameters = "default-parameters": "Parameters with default values",
        ArgumentCount = "argument-count": "Calls written to pass too few or too many arguments",
        ManyArguments = "many-arguments": "Signatures of 7 to 12 parameters",
        ParameterAliasing = "parameter-aliasing": "Parameters that any statement may assign",
        EvaluationOrder = "evaluation-order": "Operands whose effects show the order of evaluation",
        Classes = "classes": "Classes",
        Inheritance = "inheritance": "Extends and super",
        Accessors = "accessors": "Getters and setters",
        Statics = "statics": "Static members",
        LocalClasses = "local-classes": "Classes declared in a block or a function",
        ThisBinding = "this-binding": "Functions that are called with different receivers",
        Locks = "locks": "Calls of synchronized",
        Parallel = "parallel": "Calls of parallel",

        // Patterns for the optimizer.
        OpaqueValues = "opaque-values": "Inputs that a compiler can know only in part",
        Polymorphism = "polymorphism": "Variables that hold values of several types",
        EdgeValues = "edge-values": "Constants at the limits of integers and doubles",
        RepeatedSubexpressions = "repeated-subexpressions": "Expressions that are written again later",
        ArithmeticIdentities = "arithmetic-identities": "Laws of arithmetic, and near misses",
        BitwiseIdentities = "bitwise-identities": "Laws of the bitwise operators, and near misses",
        BooleanIdentities = "boolean-identities": "Laws of logic and comparison, and near misses",
        ConstantDivision = "constant-division": "Quotients and remainders by constants",
        DominatingTests = "dominating-tests": "Tests that settle later ones, or nearly do",
        BoundsChecks = "bounds-checks": "Indices at and just past the ends of an array",
        Aliasing = "aliasing": "Loads and stores that may meet",
        LoopInvariants = "loop-invariants": "Code that may or may not be hoisted from a loop",
        InductionVariables = "induction-variables": "Counters that reach limits or overflow",
        LoopNests = "loop-nests": "Nested loops over a grid",
        RotatingValues = "rotating-values": "Variables that swap in each turn, and more of them than registers",
        ShortLivedObjects = "short-lived-objects": "Objects that can be taken apart",
        FrameObjects = "frame-objects": "Objects that a callee sees but does not keep",
        RareEscapes = "rare-escapes": "Objects that escape on one path",
        LocalLocks = "local-locks": "Locks that no other thread can reach",
        AllocationChurn = "allocation-churn": "Old objects that point at young ones while garbage piles up",
    }
    Full {
        Destructuring = "destructuring": "Array and object patterns",
        Spread = "spread": "Spread in arrays, objects and calls",
        Rest = "rest": "Rest parameters and rest elements",
        OptionalChains = "optional-chains": "The operator ?.",
        PrivateMembers = "private-members": "Private fields, methods and accessors",
        StaticBlocks = "static-blocks": "Static initialization blocks",
        ClassExpressions = "class-expressions": "Class expressions",
        NewTarget = "new-target": "The expression new.target",
        ForIn = "for-in": "For...in loops",
        Dictionaries = "dictionaries": "Objects used as tables",
        ObjectFunctions = "object-functions": "Object.values, entries, assign, fromEntries, freeze, hasOwn and groupBy",
        ArrayMethods = "array-methods": "Array methods beyond push, pop, fill and join that take no callback",
        ArrayCallbacks = "array-callbacks": "Array methods that take a callback",
        StringMethods = "string-methods": "String methods beyond charAt, charCodeAt and substring",
        NumberText = "number-text": "The functions parseInt, parseFloat, toPrecision and toString with a radix",
        Maps = "maps": "Map",
        Sets = "sets": "Set",
        TypedArrays = "typed-arrays": "Typed arrays",
        Iterators = "iterators": "Iterators from keys, values and entries",
        Json = "json": "JSON.stringify and JSON.parse",
        FunctionMethods = "function-methods": "Call, apply and bind, and properties of functions",
        ObjectPrinting = "object-printing": "Printing whole objects, arrays and collections",
    }
    Core {
        ApproximateMath = "approximate-math": "Powers and functions of Math whose last bits an engine may choose",
        ConversionEffects = "conversion-effects": "Operators that call a valueOf or toString which has effects",
        GetterEffects = "getter-effects": "Getters that count their own calls",
    }
    Full {
        FunctionNames = "function-names": "The names of functions and classes",
        ConsoleFormats = "console-formats": "Format strings in console.log",
        FrozenObjects = "frozen-objects": "Writes to frozen objects",
    }
    Core {
        EdgeRanges = "edge-ranges": "Values known only by their range and lying at its end, under every operator",
        IrregularLoops = "irregular-loops": "Loops with any start, test and step",
        LargeCode = "large-code": "Big switches, deep chains, and many variables, arguments, properties or shapes",
        LargeData = "large-data": "Long loops, arrays, strings and tables",
    }
    Full {
        LargeCollections = "large-collections": "Library calls on long arrays, strings, maps and sets",
        HostileCalls = "hostile-calls": "Library calls with odd receivers, and arguments that change the receiver",
        TypeSyntax = "type-syntax": "Annotations, assertions, overloads and the like, in the TypeScript form",
        Enums = "enums": "Enums and const enums, in the TypeScript form",
        ParameterProperties = "parameter-properties": "Parameter properties, in the TypeScript form",
        Modules = "modules": "Several modules that import each other, in the form with several files",
    }
    Core {
        ConstantOperands = "constant-operands": "Operators and library calls on constants of every type",
        BuiltinAssignment = "builtin-assignment": "A built-in function that is replaced at the end of the program",
        UnsupportedOperations = "unsupported-operations": "A last statement that may stop playc with status 70",
    }
    Objects {
        Symbols = "symbols": "Symbols as values and keys, and the well-known ones that steer conversions",
        IterationProtocol = "iteration-protocol": "Iterables of the program's own, and the closing of iterators",
        WeakCollections = "weak-collections": "WeakMap, WeakSet and WeakRef",
        SparseArrays = "sparse-arrays": "Arrays with far more holes than elements",
        DynamicObjects = "dynamic-objects": "Fields of objects from JSON.parse, Object.assign, spread and keyed stores",
        IntegrityLevels = "integrity-levels": "Objects that are sealed, frozen or closed to new keys while in use",
        FunctionLengths = "function-lengths": "The length of a function",
        Prototypes = "prototypes": "Prototypes that are read, chosen, changed and replaced",
        ConstructorFunctions = "constructor-functions": "Plain, bound and proxied functions behind new and extends",
        Descriptors = "descriptors": "Properties and elements that are described and redefined",
        Proxies = "proxies": "Proxy, with traps that change",
        Reflect = "reflect": "The functions of Reflect",
        Wrappers = "wrappers": "Primitives that are wrapped in objects",
        BuiltinSubclasses = "builtin-subclasses": "Subclasses of arrays, collections and wrappers, and species",
        PatchedBuiltins = "patched-builtins": "Methods, iterators and elements put on built-in prototypes in the middle of a loop",
        GlobalObject = "global-object": "Globals that are added to globalThis, replaced and deleted",
        ArgumentsObject = "arguments-object": "The object arguments",
        ComputedMembers = "computed-members": "Computed keys in classes, and beside accessors in literals",
        SuperProperties = "super-properties": "Super in literals, and as the target of an assignment",
        Generators = "generators": "Generators that pause anywhere, and are resumed, closed or thrown into",
        IteratorHelpers = "iterator-helpers": "Chains of map, filter, take and their kin over iterators",
        Async = "async": "Async functions and generators, promises, and the order of their jobs",
        Timers = "timers": "Calls of setTimeout and clearTimeout",
        Patterns = "patterns": "Regular expressions, and the methods of strings that take them",
        Dates = "dates": "Date, in UTC",
        TaggedTemplates = "tagged-templates": "Tagged templates",
        Uris = "uris": "The functions that encode and decode URIs",
        SetOperations = "set-operations": "The union of two sets, and its kin",
        BigInts = "big-integers": "BigInt under every operator, beside values of other types",
        Buffers = "buffers": "Typed arrays and data views that share an ArrayBuffer",
        BulkOperations = "bulk-operations": "Searches, copies, sorts and JSON of enough data for the runtime to take over",
    }
}
