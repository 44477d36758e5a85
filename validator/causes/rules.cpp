#include "validator/causes/rules.h"

namespace semproof::causes {

const Rule kValueRefused{{
    .id = "value-refused",
    .gate = "diff",
    .summary = "A listed value is no longer accepted",
    .explanation =
        "Clients that send it are refused. Keep accepting it, or release a major version.",
}};

const Rule kValueAccepted{{
    .id = "value-accepted",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A value was added to a list",
    .explanation = "It is a new feature of an input. In an output it breaks clients that handle "
                   "each value, unless the list is an `x-extensible-enum`.",
}};

const Rule kValuesListed{{
    .id = "values-listed",
    .gate = "diff",
    .summary = "A value is now limited to a list",
    .explanation = "Every other value of the type is refused.",
}};

const Rule kValuesUnlisted{{
    .id = "values-unlisted",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A value is no longer limited to a list",
    .explanation = "An input accepts more. An output may now hold values that no client expects.",
}};

const Rule kTypeChanged{{
    .id = "type-changed",
    .gate = "diff",
    .summary = "The accepted types changed",
    .explanation = "A lost type breaks an input, and a new one, such as null, breaks an output.",
}};

const Rule kLimitChanged{{
    .id = "limit-changed",
    .gate = "diff",
    .summary = "A bound, a length, a count or a step changed",
    .explanation = "A tighter limit breaks an input, and a looser one breaks an output. The "
                   "witness lies between the two.",
}};

const Rule kPatternChanged{{
    .id = "pattern-changed",
    .gate = "diff",
    .summary = "A pattern accepts other strings",
    .explanation = "Patterns are compared by the strings that they match, so a rewrite that "
                   "matches the same ones is not reported.",
}};

const Rule kPropertyAdded{{
    .id = "property-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A property is newly declared",
    .explanation =
        "This is minor in either role. Where the object was open, typing the name narrows the set, "
        "but only a document that already used the name can notice; --strict counts that as "
        "breaking. So does a name that the old schema had typed in another way.",
}};

const Rule kPropertyRemoved{{
    .id = "property-removed",
    .gate = "diff",
    .summary = "A declared property is gone",
    .explanation =
        "This is breaking in either role, even if the object stays open: the name is no longer "
        "read or promised. Keep it and mark it deprecated, or release a major version.",
}};

const Rule kPropertyRetired{{
    .id = "property-retired",
    .gate = "diff",
    .summary = "A declared property accepts no value any more",
    .explanation = "A tombstone (`not: {}` or `false`) retires a key. So do `readOnly` in a "
                   "request and `writeOnly` in a response. It is breaking in either role.",
}};

const Rule kRequiredAdded{{
    .id = "required-added",
    .gate = "diff",
    .summary = "A property is now required",
    .explanation = "An input without it is refused. Leave it optional and give it a default, or "
                   "release a major version.",
}};

const Rule kRequiredRemoved{{
    .id = "required-removed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A property is no longer required",
    .explanation =
        "An input accepts more. Clients of an output can no longer count on the property.",
}};

const Rule kObjectClosed{{
    .id = "object-closed",
    .gate = "diff",
    .summary = "An object no longer accepts undeclared properties",
    .explanation = "An input with a stray key used to pass, and is now refused.",
}};

const Rule kObjectOpened{{
    .id = "object-opened",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An object now accepts undeclared properties",
    .explanation = "An input accepts more. A client that validates an output against the old "
                   "schema may refuse it.",
}};

const Rule kAlternativeRemoved{{
    .id = "alternative-removed",
    .gate = "diff",
    .summary = "A union lost a branch",
    .explanation = "Values that only this branch accepted are refused.",
}};

const Rule kAlternativeAdded{{
    .id = "alternative-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A union gained a branch",
    .explanation =
        "An input accepts a new shape. An output may now have a shape that no client handles.",
}};

const Rule kUnionAmbiguous{{
    .id = "union-ambiguous",
    .gate = "diff",
    .summary = "A request now matches several branches of a `oneOf`",
    .explanation = "Its own branch still takes it, but so does a new or wider one, and a server "
                   "that validates `oneOf` as written refuses it. Add a `discriminator`, or write "
                   "`anyOf`. If your server takes the first branch that fits, lower this rule.",
}};

const Rule kConditionChanged{{
    .id = "condition-changed",
    .gate = "diff",
    .summary = "A conditional rule came or went",
    .explanation =
        "An `if`, a dependency, a `not` or a union now holds some values to more, or to less.",
}};

const Rule kSchemaNarrowed{{
    .id = "schema-narrowed",
    .gate = "diff",
    .summary = "A schema refuses something that it accepted",
    .explanation = "No single keyword accounts for it, as when two branches of a `oneOf` come to "
                   "overlap. The witness shows the effect.",
}};

const Rule kSchemaWidened{{
    .id = "schema-widened",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A schema accepts something that it refused",
    .explanation = "No single keyword accounts for it. The witness shows the effect.",
}};

const Rule kFormatChanged{{
    .id = "format-changed",
    .gate = "diff",
    .summary = "A format was added, removed or changed",
    .explanation = "An added format narrows, a removed one widens, and another one does both "
                   "unless one contains the other. Many validators ignore formats, so there is no "
                   "witness, and `narrows` and `widens` leave it out.",
}};

const Rule kDefaultChanged{{
    .id = "default-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A default changed",
    .explanation = "A document that leaves the value out now means something else. That is minor, "
                   "except for a request parameter, where it is breaking.",
}};

const Rule kContentChanged{{
    .id = "content-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "The media type or the encoding of a string changed",
    .explanation = "The string must be written or read in another way. In an API that is breaking.",
}};

const Rule kDiscriminatorChanged{{
    .id = "discriminator-changed",
    .gate = "diff",
    .summary = "A discriminator names another property or other values",
    .explanation = "Clients choose a branch by it. Without a mapping, the names of the components "
                   "are the values, so renaming one changes the wire.",
}};

const Rule kExtensibleEnumChanged{{
    .id = "extensible-enum-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An extensible list of values changed",
    .explanation = "Clients have been told to expect new values, so one more is minor in either "
                   "role. One less breaks an input.",
}};

const Rule kInvariantChanged{{
    .id = "invariant-changed",
    .gate = "diff",
    .summary = "A rule of `x-invariants` came or went",
    .explanation = "A new rule narrows and a lost one widens. Rules are compared as expressions, "
                   "not by what they imply, so a rewritten one does both and has no witness.",
}};

const Rule kKeywordUnread{{
    .id = "keyword-unread",
    .gate = "diff",
    .severity = Severity::kWarning,
    .summary = "A keyword changed that semproof does not read",
    .explanation = "Kubernetes, Ajv or another validator may enforce it, so the change is not "
                   "measured. In an API description this is so for every unknown key that does not "
                   "start with `x-`. Review the change by hand, and waive the finding.",
}};

const Rule kAnnotationChanged{{
    .id = "annotation-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A title, a description or another annotation changed",
    .explanation = "No document is judged differently, so it is a patch.",
}};

const Rule kSchemaRewritten{{
    .id = "schema-rewritten",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A schema is written differently and means the same",
    .explanation = "Both directions were proven empty, so it is a patch.",
}};

const Rule kUndecided{{
    .id = "undecided",
    .gate = "diff",
    .severity = Severity::kWarning,
    .summary = "A direction could not be decided",
    .explanation = "A pattern has a back-reference, a part of the schema could not be read, or the "
                   "search ran out of its budget. Review that part by hand. Where it could hide a "
                   "break, the result is not measured.",
}};

}  // namespace semproof::causes
