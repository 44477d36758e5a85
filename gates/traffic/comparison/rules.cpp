#include "gates/traffic/comparison/rules.h"

namespace semproof::traffic {

const Rule kNowRefused{{
    .id = "now-refused",
    .gate = "behaviour",
    .summary = "A request that was accepted is refused",
    .explanation = "Also inside a 200: by `success: false`, by GraphQL's `errors`, or in a row of "
                   "a batch.",
}};

const Rule kNowAccepted{{
    .id = "now-accepted",
    .gate = "behaviour",
    .severity = Severity::kNote,
    .summary = "A request that was refused is accepted",
    .explanation = "The API accepts more, which is minor. A refusal that was about who asks is "
                   "`access-opened`.",
}};

const Rule kRefusalChanged{{
    .id = "refusal-changed",
    .gate = "behaviour",
    .summary = "A refusal has another status or code",
    .explanation = "Clients branch on both. The code is found wherever it sits.",
}};

const Rule kStatusChanged{{
    .id = "status-changed",
    .gate = "behaviour",
    .severity = Severity::kNote,
    .summary = "An accepted request has another status",
    .explanation = "Within one class, such as 200 to 201, it is semantic. A success that becomes a "
                   "redirect breaks.",
}};

const Rule kFieldAdded{{
    .id = "field-added",
    .gate = "behaviour",
    .severity = Severity::kNote,
    .summary = "An answer has a new field",
    .explanation = "This is minor.",
}};

const Rule kFieldRemoved{{
    .id = "field-removed",
    .gate = "behaviour",
    .summary = "An answer lost a field",
    .explanation = "An absent field, a null and an empty list are three different things.",
}};

const Rule kFieldRetyped{{
    .id = "field-retyped",
    .gate = "behaviour",
    .summary = "A field of an answer has another type",
    .explanation =
        "A value that becomes null counts. A null that becomes a value is only another value.",
}};

const Rule kFieldMoved{{
    .id = "field-moved",
    .gate = "behaviour",
    .summary = "A part of an answer moved",
    .explanation = "Clients look in the old place. What moved is still compared.",
}};

const Rule kAnswerValue{{
    .id = "answer-value",
    .gate = "behaviour",
    .severity = Severity::kNote,
    .summary = "An answer has the same shape and other values",
    .explanation = "The same request now means something else, which is minor, and breaks under "
                   "--strict. If the value differs between "
                   "any two runs, pass --repeat or list it under `behaviour.noise`.",
}};

const Rule kMessageReworded{{
    .id = "message-reworded",
    .gate = "behaviour",
    .severity = Severity::kNote,
    .summary = "A message for people is worded differently",
    .explanation = "This is cosmetic.",
}};

const Rule kHeaderChanged{{
    .id = "header-changed",
    .gate = "behaviour",
    .summary = "The media type or a header that clients act on changed",
    .explanation =
        "Location, ETag, Link, Allow, CORS, caching, Retry-After, WWW-Authenticate and the "
        "attributes of cookies are compared, and so are those that `behaviour.headers` names. "
        "Another media type breaks, and so does losing a header, a link, an allowed method or a "
        "cookie's protection. Another value is minor.",
}};

const Rule kInvariantRestored{{
    .id = "invariant-restored",
    .gate = "behaviour",
    .severity = Severity::kNote,
    .summary = "A declared invariant holds again",
    .explanation = "The answer now keeps a promise that had been made, so this is a fix, and a "
                   "patch. The values that had to change for it are no findings of their own.",
}};

const Rule kInvariantBroken{{
    .id = "invariant-broken",
    .gate = "behaviour",
    .summary = "A declared invariant no longer holds",
    .explanation = "The rules of the batch and receipt profiles count as declared, and so do the "
                   "`invariants` of semproof.yaml.",
}};

const Rule kAccessOpened{{
    .id = "access-opened",
    .gate = "behaviour",
    .summary = "What was kept from an identity is now answered",
    .explanation = "The old build refused the request as unauthenticated or forbidden, or showed "
                   "the thing, the row or the field only to another identity. No client breaks, "
                   "and data may leak. So no level allows it: it fails until it is waived.",
}};

const Rule kDeletedReadable{{
    .id = "deleted-readable",
    .gate = "behaviour",
    .summary = "A deleted thing is still answered",
    .explanation = "Both builds accepted the deletion, and only the new one still shows the thing, "
                   "by its id or in a list. Like opened access, it fails until it is waived.",
}};

const Rule kValueFormat{{
    .id = "value-format",
    .gate = "behaviour",
    .summary = "A value is written in another format",
    .explanation = "A client that parses it fails or misreads it: a time that is no longer RFC "
                   "3339, seconds that became milliseconds, an integer that became a fraction, an "
                   "id of another kind, a URL that is no longer absolute.",
}};

const Rule kRowsReordered{{
    .id = "rows-reordered",
    .gate = "behaviour",
    .summary = "The rows of a list are in another order",
    .explanation = "The old build gave the same order twice, so clients may rely on it. Without a "
                   "repeat of the old build this is only another value.",
}};

const Rule kRowsGone{{
    .id = "rows-gone",
    .gate = "behaviour",
    .summary = "A list lacks rows that it had",
    .explanation = "The old build gave them twice, so a filter, a default or the size of a page "
                   "has changed. Without a repeat of the old build this is only another value.",
}};

const Rule kWriteRepeated{{
    .id = "write-repeated",
    .gate = "behaviour",
    .summary = "A write that is sent again now makes a second thing",
    .explanation = "The old build answered with the first thing, or refused the duplicate, so "
                   "clients could retry. Without a repeat of the old build this is minor.",
}};

const Rule kAnswerNonconforming{{
    .id = "answer-nonconforming",
    .gate = "behaviour",
    .summary = "An answer no longer keeps to the OpenAPI document",
    .explanation = "Its status, media type, headers or body depart from the document where the old "
                   "answer did not. Clients that were generated from the document fail on it.",
}};

const Rule kExchangeUnpaired{{
    .id = "exchange-unpaired",
    .gate = "behaviour",
    .severity = Severity::kWarning,
    .summary = "A request is in only one recording",
    .explanation =
        "Nothing is known about how its answer changed. Give steps the same names on both sides.",
}};

const Rule kAnswerUnknown{{
    .id = "answer-unknown",
    .gate = "behaviour",
    .severity = Severity::kWarning,
    .summary = "An answer cannot be compared",
    .explanation = "A recording lacks it or has only its start, or just one build answered 429, so "
                   "the result is not measured.",
}};

}  // namespace semproof::traffic
