//! What a generated program can use: parts of the language, and patterns that an optimizer looks for.

use crate::Dialect;

macro_rules! features {
    ($($dialect:ident { $($feature:ident = $name:literal,)+ })+) => {
        /// A part of the language, or a pattern that an optimizer looks for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Feature {
            $($($feature,)+)+
        }

        impl Feature {
            pub const ALL: &[Feature] = &[$($(Feature::$feature,)+)+];

            /// Its name in reports and in the grammar.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Feature::$feature => $name,)+)+
                }
            }

            /// Whether programs of `dialect` can use it.
            pub fn is_in(self, dialect: Dialect) -> bool {
                let smallest = match self {
                    $($(Feature::$feature)|+ => Dialect::$dialect,)+
                };
                smallest == Dialect::Core || dialect == Dialect::Full
            }
        }
    };
}

features! {
    Core {
        Arithmetic = "arithmetic",
        Bitwise = "bitwise",
        Comparison = "comparison",
        Logical = "logical",
        Conditional = "conditional",
        Assignment = "assignment",
        Increment = "increment",
        TypeTests = "type-tests",
        Coercion = "coercion",
        ObjectCoercion = "object-coercion",
        Math = "math",
        NumberFunctions = "number-functions",
        Strings = "strings",
        Templates = "templates",
        StringBuilding = "string-building",
        Arrays = "arrays",
        Holes = "holes",
        ArrayLength = "array-length",
        Objects = "objects",
        DynamicProperties = "dynamic-properties",
        KeyOrder = "key-order",
        If = "if",
        Switch = "switch",
        Loops = "loops",
        ForOf = "for-of",
        Labels = "labels",
        Jumps = "jumps",
        TryCatch = "try-catch",
        Finally = "finally",
        ErrorClasses = "error-classes",
        RuntimeErrors = "runtime-errors",
        UncaughtError = "uncaught-error",
        DeadZone = "dead-zone",
        Hoisting = "hoisting",
        Functions = "functions",
        Closures = "closures",
        PerTurnBindings = "per-turn-bindings",
        Recursion = "recursion",
        DefaultParameters = "default-parameters",
        ArgumentCount = "argument-count",
        ManyArguments = "many-arguments",
        ParameterAliasing = "parameter-aliasing",
        EvaluationOrder = "evaluation-order",
        Classes = "classes",
        Inheritance = "inheritance",
        Accessors = "accessors",
        Statics = "statics",
        LocalClasses = "local-classes",
        ThisBinding = "this-binding",
        Locks = "locks",
        Parallel = "parallel",

        // Patterns for the optimizer.
        OpaqueValues = "opaque-values",
        Polymorphism = "polymorphism",
        EdgeValues = "edge-values",
        RepeatedSubexpressions = "repeated-subexpressions",
        ArithmeticIdentities = "arithmetic-identities",
        BitwiseIdentities = "bitwise-identities",
        BooleanIdentities = "boolean-identities",
        ConstantDivision = "constant-division",
        DominatingTests = "dominating-tests",
        BoundsChecks = "bounds-checks",
        Aliasing = "aliasing",
        LoopInvariants = "loop-invariants",
        InductionVariables = "induction-variables",
        LoopNests = "loop-nests",
        RotatingValues = "rotating-values",
        ShortLivedObjects = "short-lived-objects",
        FrameObjects = "frame-objects",
        RareEscapes = "rare-escapes",
        LocalLocks = "local-locks",
        AllocationChurn = "allocation-churn",
    }
    Full {
        Destructuring = "destructuring",
        Spread = "spread",
        Rest = "rest",
        OptionalChains = "optional-chains",
        PrivateMembers = "private-members",
        StaticBlocks = "static-blocks",
        ClassExpressions = "class-expressions",
        NewTarget = "new-target",
        ForIn = "for-in",
        Dictionaries = "dictionaries",
        ObjectFunctions = "object-functions",
        ArrayMethods = "array-methods",
        ArrayCallbacks = "array-callbacks",
        StringMethods = "string-methods",
        NumberText = "number-text",
        Maps = "maps",
        Sets = "sets",
        TypedArrays = "typed-arrays",
        Iterators = "iterators",
        Json = "json",
        FunctionMethods = "function-methods",
        ObjectPrinting = "object-printing",
    }
}
