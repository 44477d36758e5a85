#pragma once

#include "gates/report/report.h"
#include "validator/document/document.h"

namespace semproof {

/// The inverse of `report_value`, without the report's own further fields. Throws `InputError` for
/// a document that is no report, or that names a rule which this program lacks.
Report read_report(const Document& document);

}  // namespace semproof
