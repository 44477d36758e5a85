#include "gates/contracts/typescript/rules.h"

namespace semproof::typescript {

const Rule kExportRemoved{{
    .id = "ts-export-removed",
    .gate = "diff",
    .summary = "An export or an entry point is gone",
    .explanation = "Code that imports it no longer compiles. A class that becomes an interface, or "
                   "that is handed on with `export type`, loses its value, which counts too.",
}};

const Rule kMemberRemoved{{
    .id = "ts-member-removed",
    .gate = "diff",
    .summary = "A member is gone",
    .explanation = "Code that reads it, or passes it in an object literal, no longer compiles. "
                   "That holds for an optional member too, and for one that became private.",
}};

const Rule kMemberRequired{{
    .id = "ts-member-required",
    .gate = "diff",
    .summary = "Consumers have to provide another member",
    .explanation = "An object that consumers pass or implement has a new required member, or an "
                   "optional one became required. Make it optional to keep the change minor.",
}};

const Rule kWriteRefused{{
    .id = "ts-write-refused",
    .gate = "diff",
    .summary = "Something became read-only",
    .explanation = "Code that assigns to the member or the array no longer compiles.",
}};

const Rule kResultWidened{{
    .id = "ts-result-widened",
    .gate = "diff",
    .summary = "Consumers may get a value that they are not ready for",
    .explanation = "A result, a member that is read, or a callback's argument can now be of a type "
                   "that it could not be before.",
}};

const Rule kArgumentNarrowed{{
    .id = "ts-argument-narrowed",
    .gate = "diff",
    .summary = "A value that consumers could pass is refused",
    .explanation = "A parameter, a member that is passed, a callback's result or a type parameter "
                   "accepts less than it did.",
}};

const Rule kCallRefused{{
    .id = "ts-call-refused",
    .gate = "diff",
    .summary = "A call no longer fits",
    .explanation = "A parameter was removed or became required, a callback gets fewer arguments, "
                   "or the value can no longer be called or constructed.",
}};

const Rule kTypeArgumentsRefused{{
    .id = "ts-type-arguments-refused",
    .gate = "diff",
    .summary = "Type arguments that fitted are refused",
    .explanation =
        "A type parameter was removed, or one is required that was not. Give a new one a default.",
}};

const Rule kAbstractAdded{{
    .id = "ts-abstract-member-added",
    .gate = "diff",
    .summary = "Subclasses have to implement another member",
    .explanation = "Existing subclasses no longer compile.",
}};

const Rule kEnumValueChanged{{
    .id = "ts-enum-value-changed",
    .gate = "diff",
    .summary = "An enum's member has another value",
    .explanation = "Values that were stored, sent or inlined now mean something else.",
}};

const Rule kExportAdded{{
    .id = "ts-export-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An export or an entry point is new",
    .explanation = "That is minor.",
}};

const Rule kMemberAdded{{
    .id = "ts-member-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A member is new",
    .explanation = "Consumers can read or pass something that they could not. That is minor.",
}};

const Rule kTypeRelaxed{{
    .id = "ts-type-relaxed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "Code compiles that did not before",
    .explanation = "The API accepts more, or promises more about what it gives. That is minor.",
}};

const Rule kTypeBecameAny{{
    .id = "ts-type-became-any",
    .gate = "diff",
    .severity = Severity::kWarning,
    .summary = "A result lost its type",
    .explanation = "Nothing stops compiling, so it is a patch. But it often means that a "
                   "dependency's types were lost.",
}};

const Rule kInternalChanged{{
    .id = "ts-internal-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "Something that is marked as not for consumers changed",
    .explanation = "It is tagged @internal, @alpha, @experimental or @private on the old side, or "
                   "is new with such a tag. That is a patch.",
}};

const Rule kConstantChanged{{
    .id = "ts-constant-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A constant has another value",
    .explanation = "Only code that spells out the old value as a type breaks. It is a patch, and "
                   "major under --strict.",
}};

const Rule kVariantAdded{{
    .id = "ts-variant-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A union or an enum that consumers read has a new case",
    .explanation = "Only code that lists every case breaks. It is minor, and major under --strict.",
}};

const Rule kAnyTyped{{
    .id = "ts-any-typed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A result that was `any` has a type",
    .explanation =
        "Only code that used it wrongly should break. It is minor, and major under --strict.",
}};

const Rule kOutputStricter{{
    .id = "ts-output-harder-to-build",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A type that the package only gives demands more",
    .explanation = "Only code that builds such a value itself, such as a mock, breaks. It is "
                   "minor, and major under --strict or with `role: both`.",
}};

const Rule kInputLooser{{
    .id = "ts-input-harder-to-read",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A type that the package only takes promises less",
    .explanation = "Only code that reads such a value, such as a wrapper, breaks. It is minor, and "
                   "major under --strict or with `role: both`.",
}};

const Rule kOutputWriteNarrowed{{
    .id = "ts-output-harder-to-write",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A member that the package gives accepts less",
    .explanation = "Only code that assigns to it breaks. It is minor, and major under --strict.",
}};

const Rule kClassHarderToFake{{
    .id = "ts-class-harder-to-fake",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A class has more for a look-alike to match",
    .explanation = "Only `implements` and objects that pass for an instance break. It is minor, "
                   "and major under --strict.",
}};

const Rule kNameClash{{
    .id = "ts-name-gained-meaning",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A type's name is now a value's too, or the reverse",
    .explanation = "Only code that imports the name and declares the other meaning itself breaks. "
                   "It is minor, and major under --strict.",
}};

const Rule kComponentRewrapped{{
    .id = "ts-component-rewrapped",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A component changed in a way that JSX does not show",
    .explanation =
        "Wrapping a React component in `memo`, or writing it without `FC`, changes its result and "
        "members such as `displayName`. Only code that calls it as a function, or reads those, can "
        "tell. It is a patch, and major under --strict. Its props are judged like any input.",
}};

const Rule kFormChanged{{
    .id = "ts-declaration-form-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An interface became a type alias, or the reverse",
    .explanation =
        "Only module augmentation, or use as a `Record`, can tell. It is a patch, and major under "
        "--strict. An empty interface exists to be augmented, so losing one is always major.",
}};

const Rule kTypesRewritten{{
    .id = "ts-types-rewritten",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "Declarations are written differently, and mean the same",
    .explanation = "The API's types were compared, and no consumer can tell the two sides apart.",
}};

const Rule kTypeUndecided{{
    .id = "ts-undecided",
    .gate = "diff",
    .severity = Severity::kWarning,
    .summary = "A type changed, and no witness says how",
    .explanation = "The types differ, but no program was found that one side compiles and the "
                   "other refuses. This happens with conditional and mapped types. Read the "
                   "change, and waive the finding or declare the level that it could call for.",
}};

}  // namespace semproof::typescript
