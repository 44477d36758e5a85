#include "gates/check/check.h"

#include "gates/policy/branch_report.h"

namespace semproof::check {

Report run(const Request& request) {
  return policy::report_on_branch(gather_evidence(request.measure), request.terms,
                                  request.measure.today);
}

}  // namespace semproof::check
