#include "tools/cli/manual.h"

#include <fmt/core.h>

#include "gates/report/render.h"
#include "tools/cli/help.h"
#include "tools/cli/parameters.h"
#include "validator/base/text.h"

namespace semproof::cli {
namespace {

std::string roff(std::string_view text) {
  return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string entries(const std::vector<Parameter>& parameters) {
  std::string text;
  for (const Parameter& parameter : parameters) {
    text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(trim(signature_of(parameter))),
                        roff(description_of(parameter)));
  }
  return text;
}

}  // namespace

std::string man_page() {
  std::string text = fmt::format(
      ".TH SEMPROOF 1 \"\" \"semproof {}\"\n.SH NAME\nsemproof \\- {}\n.SH "
      "SYNOPSIS\n\\fBsemproof\\fR COMMAND [options]\n.SH COMMANDS\n",
      version(), kPurpose);
  for (const Command* command : Command::all()) {
    text +=
        fmt::format(".SS {}\n{}.\n{}.PP\nExample:\n.B {}\n", roff(usage_of(*command)),
                    roff(command->summary), entries(command->parameters), roff(command->example));
  }
  return text +
         fmt::format(
             ".SH OPTIONS OF EVERY COMMAND\n{}.SH EXIT STATUS\n{}.\n.SH "
             "FILES\n.TP\nsemproof.yaml\nThe configuration, in the current folder or above.\n",
             entries(shared_parameters()), kExitStatuses);
}

}  // namespace semproof::cli
