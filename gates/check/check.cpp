#include "gates/check/check.h"

#include "gates/policy/report.h"

namespace semproof::check {

Report run(const Request& request) {
  return report_of(policy::assess_branch(request.measure, request.terms));
}

}  // namespace semproof::check
