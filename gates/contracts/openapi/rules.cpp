#include "gates/contracts/openapi/rules.h"

namespace semproof::contracts {

const Rule kOperationAdded{{
    .id = "operation-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An operation is new",
    .explanation = "Nobody calls it yet. It is a new promise, which calls for a minor release.",
}};

const Rule kOperationRemoved{{
    .id = "operation-removed",
    .gate = "diff",
    .summary = "An operation is gone",
    .explanation = "Its callers get an error. Removal is no break once a deprecated operation is "
                   "past its `x-sunset`, or while its `x-stability-level` is draft or alpha.",
}};

const Rule kParameterAdded{{
    .id = "parameter-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A parameter or a response header is new",
    .explanation = "It is breaking only if clients must now send it.",
}};

const Rule kParameterRemoved{{
    .id = "parameter-removed",
    .gate = "diff",
    .summary = "A parameter or a response header is gone",
    .explanation = "What clients send is no longer read, or what they read is no longer sent. The "
                   "sunset and stability rules of operations apply.",
}};

const Rule kParameterRequirement{{
    .id = "parameter-requirement",
    .gate = "diff",
    .summary = "A parameter or a response header became required or optional",
    .explanation =
        "A required one breaks those who send it, and an optional one those who read it.",
}};

const Rule kSerialisationChanged{{
    .id = "serialisation-changed",
    .gate = "diff",
    .summary = "A value is written differently on the wire",
    .explanation = "Its style, `explode`, media type, encoding or `allowEmptyValue` changed, so "
                   "the same text means something else or is refused.",
}};

const Rule kBodyChanged{{
    .id = "body-changed",
    .gate = "diff",
    .summary = "A request's body is gone, or became required or optional",
    .explanation = "Requests without a body are refused once it is required.",
}};

const Rule kMediaTypeAdded{{
    .id = "media-type-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A media type is new",
    .explanation = "Clients choose their media type, so nobody is broken.",
}};

const Rule kMediaTypeRemoved{{
    .id = "media-type-removed",
    .gate = "diff",
    .summary = "A media type is gone",
    .explanation = "Clients that send it or ask for it are refused. A wildcard on the new side "
                   "still covers it.",
}};

const Rule kResponseAdded{{
    .id = "response-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A response status is newly described",
    .explanation = "This is minor. Where a range or the default covered the status before, the two "
                   "bodies are compared too.",
}};

const Rule kResponseRemoved{{
    .id = "response-removed",
    .gate = "diff",
    .summary = "A response status is no longer described",
    .explanation = "Clients that rely on a success or a redirect break, unless a range on the new "
                   "side covers it. An error that is no longer documented breaks nobody, and is a "
                   "patch.",
}};

const Rule kSecurityChanged{{
    .id = "security-changed",
    .gate = "diff",
    .summary = "Other credentials let a caller in",
    .explanation = "It is breaking if credentials that were enough no longer are. Schemes are "
                   "compared by how they are sent, so renaming one is no change.",
}};

const Rule kSunsetBroken{{
    .id = "sunset-broken",
    .gate = "diff",
    .summary = "A sunset is unreadable, gone, brought forward or too soon",
    .explanation = "Clients plan by that date. With `openapi.grace-days`, a newly deprecated "
                   "operation or parameter needs a sunset at least that far ahead.",
}};

const Rule kDeprecationChanged{{
    .id = "deprecation-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An operation or a parameter became deprecated, or ceased to be",
    .explanation = "Semantic versioning asks for a minor release.",
}};

const Rule kStabilityChanged{{
    .id = "stability-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A stability level changed or is unreadable",
    .explanation = "The levels are draft, alpha, beta and stable. Lowering a stated level is "
                   "breaking, and so is any other word.",
}};

const Rule kServersChanged{{
    .id = "servers-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "The list of servers changed",
    .explanation =
        "A host, a scheme or a variable changed, and each operation keeps its path. Where "
        "an API is deployed is no part of its operations, but generated clients use it.",
}};

const Rule kBasePathChanged{{
    .id = "base-path-changed",
    .gate = "diff",
    .summary = "An operation's URL has another path",
    .explanation = "A server's path, or Swagger's `basePath`, is part of every URL, so its callers "
                   "get an error. A prefix that only moves between the server and the paths is no "
                   "change. Keep the old server beside the new one, or release a major version.",
}};

const Rule kLinksChanged{{
    .id = "links-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "The links of a response changed",
    .explanation = "They tell clients which request may follow. Nothing on the wire changes, so it "
                   "is minor.",
}};

const Rule kOperationIdChanged{{
    .id = "operation-id-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An `operationId` was renamed or removed",
    .explanation =
        "Nothing on the wire changes, so it is a patch. But generated clients name their "
        "methods by it. If you publish one, make this a break in semproof.yaml: "
        "`rules: {operation-id-changed: {effect: narrowing}}`.",
}};

const Rule kComponentAdded{{
    .id = "component-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A description without operations has a new component",
    .explanation = "Its components are all that it offers, so a new one calls for a minor release.",
}};

const Rule kComponentRemoved{{
    .id = "component-removed",
    .gate = "diff",
    .summary = "A description without operations lost a component",
    .explanation = "Its components are all that it offers, and a reference to this one now leads "
                   "nowhere.",
}};

const Rule kUnusedComponentChanged{{
    .id = "unused-component-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A component that no operation uses came, went or changed",
    .explanation =
        "No request or response is affected, but generated clients have a type for it, "
        "so it is minor. Raise this rule if other descriptions refer to your components.",
}};

const Rule kFieldUnread{{
    .id = "field-unread",
    .gate = "diff",
    .severity = Severity::kWarning,
    .summary = "A part of an API description changed that semproof does not read",
    .explanation =
        "It is an unknown or malformed field, or an extension that holds operations or "
        "that a gateway acts on. The change is not measured. Correct the field, or review "
        "the change by hand and waive the finding.",
}};

const Rule kApiReworded{{
    .id = "api-reworded",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An API description changed without changing an operation",
    .explanation = "Summaries, examples, tags and a move between versions of OpenAPI make a patch.",
}};

}  // namespace semproof::contracts
