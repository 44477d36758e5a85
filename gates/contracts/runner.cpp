#include "gates/contracts/runner.h"

#include "validator/base/error.h"

namespace semproof::contracts {

std::string Runner::run(std::string_view child, std::string request) const {
  return node::run_child(child, std::move(request), limits);
}

std::string Runner::run_users_code(std::string_view child, std::string request) const {
  if (!may_run_users_code) {
    throw NotMeasured({}, "this contract is read by running its code, and --no-exec forbids that",
                      "run without --no-exec where the code is trusted");
  }
  return run(child, std::move(request));
}

}  // namespace semproof::contracts
