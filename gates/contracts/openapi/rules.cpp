#include "gates/contracts/openapi/rules.h"

namespace semproof::contracts {

const Rule kOperationAdded{{
    .id = "operation-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An operation is new",
    .explanation = "Nobody calls it yet. It is a new promise, which calls for a minor release.",
    .example = "before: GET /parcels\n"
               "after:  GET /parcels, POST /parcels",
}};

const Rule kOperationRemoved{{
    .id = "operation-removed",
    .gate = "diff",
    .summary = "An operation is gone",
    .explanation = "Its callers get an error. Removal is no break once a deprecated operation is "
                   "past its `x-sunset`, or while its `x-stability-level` is draft or alpha.",
    .example = "before: GET /parcels, POST /parcels\n"
               "after:  GET /parcels",
}};

const Rule kParameterAdded{{
    .id = "parameter-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A parameter or a response header is new",
    .explanation = "It is breaking only if clients must now send it.",
    .example = "before: GET /parcels\n"
               "after:  GET /parcels?zone=",
}};

const Rule kParameterRemoved{{
    .id = "parameter-removed",
    .gate = "diff",
    .summary = "A parameter or a response header is gone",
    .explanation = "What clients send is no longer read, or what they read is no longer sent. The "
                   "sunset and stability rules of operations apply.",
    .example = "before: GET /parcels?zone=\n"
               "after:  GET /parcels",
}};

const Rule kParameterRequirement{{
    .id = "parameter-requirement",
    .gate = "diff",
    .summary = "A parameter or a response header became required or optional",
    .explanation =
        "A required one breaks those who send it, and an optional one those who read it.",
    .example = "before: required: false\n"
               "after:  required: true",
}};

const Rule kSerialisationChanged{{
    .id = "serialisation-changed",
    .gate = "diff",
    .summary = "A value is written differently on the wire",
    .explanation = "Its style, `explode`, media type, encoding or `allowEmptyValue` changed, so "
                   "the same text means something else or is refused.",
    .example = "before: ?id=1&id=2\n"
               "after:  ?id=1,2",
}};

const Rule kBodyChanged{{
    .id = "body-changed",
    .gate = "diff",
    .summary = "A request's body is gone, or became required or optional",
    .explanation = "Requests without a body are refused once it is required.",
    .example = "before: requestBody: {required: false}\n"
               "after:  requestBody: {required: true}",
}};

const Rule kMediaTypeAdded{{
    .id = "media-type-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A media type is new",
    .explanation = "Clients choose their media type, so nobody is broken.",
    .example = "before: application/json\n"
               "after:  application/json, application/xml",
}};

const Rule kMediaTypeRemoved{{
    .id = "media-type-removed",
    .gate = "diff",
    .summary = "A media type is gone",
    .explanation = "Clients that send it or ask for it are refused. A wildcard on the new side "
                   "still covers it.",
    .example = "before: application/json, application/xml\n"
               "after:  application/json",
}};

const Rule kResponseAdded{{
    .id = "response-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A response status is newly described",
    .explanation = "This is minor. Where a range or the default covered the status before, the two "
                   "bodies are compared too.",
    .example = "before: 200\n"
               "after:  200, 404",
}};

const Rule kResponseRemoved{{
    .id = "response-removed",
    .gate = "diff",
    .summary = "A response status is no longer described",
    .explanation = "Clients that rely on it break. A range on the new side still covers it, and so "
                   "does the default for an error.",
    .example = "before: 200, 404\n"
               "after:  200",
}};

const Rule kSecurityChanged{{
    .id = "security-changed",
    .gate = "diff",
    .summary = "Other credentials let a caller in",
    .explanation = "It is breaking if credentials that were enough no longer are. Schemes are "
                   "compared by how they are sent, so renaming one is no change.",
    .example = "before: security: []\n"
               "after:  security: [{oauth: [read]}]",
}};

const Rule kSunsetBroken{{
    .id = "sunset-broken",
    .gate = "diff",
    .summary = "A sunset is unreadable, gone, brought forward or too soon",
    .explanation = "Clients plan by that date. With `openapi.grace-days`, a newly deprecated "
                   "operation or parameter needs a sunset at least that far ahead.",
    .example = "before: x-sunset: 2027-06-30\n"
               "after:  x-sunset: 2027-01-31",
}};

const Rule kDeprecationChanged{{
    .id = "deprecation-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An operation or a parameter became deprecated, or ceased to be",
    .explanation = "Semantic versioning asks for a minor release.",
    .example = "before: deprecated: false\n"
               "after:  deprecated: true",
}};

const Rule kStabilityChanged{{
    .id = "stability-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A stability level changed or is unreadable",
    .explanation = "The levels are draft, alpha, beta and stable. Lowering a stated level is "
                   "breaking, and so is any other word.",
    .example = "before: x-stability-level: stable\n"
               "after:  x-stability-level: alpha",
}};

const Rule kServersChanged{{
    .id = "servers-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "The list of servers changed",
    .explanation = "Where an API is deployed is no part of its operations, but clients that were "
                   "generated from the description use it.",
    .example = "before: url: /v1\n"
               "after:  url: /v2",
}};

const Rule kApiReworded{{
    .id = "api-reworded",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An API description changed without changing an operation",
    .explanation = "Summaries, examples, tags, operation ids and unused components make a patch.",
    .example = "before: summary: List\n"
               "after:  summary: List parcels",
}};

}  // namespace semproof::contracts
