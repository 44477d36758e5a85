#include "gates/traffic/comparison/outcomes.h"

#include <fmt/core.h>

#include <array>

#include "gates/traffic/comparison/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::traffic {
namespace {

CodeSite own_code(const Exchange& exchange) {
  const std::vector<CodeSite> sites = error_codes(exchange);
  return sites.empty() || sites.front().of_row ? CodeSite{} : sites.front();
}

Difference of_outcome(const Rule& rule, Effect effect, Level level, const Exchange& before,
                      const Exchange& after) {
  return {&rule, effect, level, "", "", outcome_of(before), outcome_of(after)};
}

/// Whether a refusal is about who asks, and not about what is asked.
bool refuses_the_asker(const Exchange& exchange) {
  if (exchange.status == 401 || exchange.status == 403 || exchange.status == 407 ||
      redirects_to_login(exchange)) {
    return true;
  }
  // GraphQL's errors often have no code, and only say "Not authorized".
  const std::span<const Value> errors = exchange.response.json["errors"].items();
  return exchange.status < 500 &&
         (denies_access(own_code(exchange).code) ||
          (exchange.status < 400 &&
           any_of(
               errors,
               [](const Value& error) { return denies_access(error["message"].as_string()); })));
}

Difference opened(const Answers& answers) {
  const Exchange& before = answers.before;
  std::optional<History::Exposure> exposure;
  if (refuses_the_asker(before)) {
    exposure = {&kAccessOpened};
  } else if (answers.history != nullptr && (before.status == 404 || before.status == 410)) {
    exposure = answers.history->exposure_of_request(before);
  }
  if (!exposure && answers.history != nullptr && before.status < 500) {
    exposure = answers.history->exposure_of_reference(before, before.response.json);
  }
  if (!exposure) {
    return of_outcome(kNowAccepted, Effect::kWidening, Level::kMinor, before, answers.after);
  }
  Difference difference =
      of_outcome(*exposure->rule, Effect::kWidening, Level::kMajor, before, answers.after);
  difference.reason = exposure->reason;
  return difference;
}

bool is_conditional(const Exchange& exchange) {
  return any_of(exchange.request_headers, [](const auto& header) {
    return header.first == "if-none-match" || header.first == "if-modified-since";
  });
}

}  // namespace

std::string outcome_of(const Exchange& exchange) {
  if (exchange.status == 0) {
    return "no answer";
  }
  std::string code = own_code(exchange).code;
  if (code.empty() && exchange.status < 400 && is_refusal(exchange)) {
    code = exchange.response.json["success"].is_boolean() ? "success: false" : "with errors";
  }
  return std::string(trim(fmt::format("{} {}", exchange.status, code)));
}

bool denies_access(std::string_view code) {
  constexpr std::array<std::string_view, 12> kDenials{
      "unauthenticated", "unauthori",    "notauthenticated",  "notauthori",
      "forbidden",       "accessdenied", "permissiondenied",  "notpermitted",
      "loginrequired",   "authrequired", "insufficientscope", "insufficientpermission"};
  std::string letters = to_lower_ascii(code);
  std::erase_if(letters, [](char c) { return c == '_' || c == '-' || c == ' '; });
  return any_of(kDenials, [&](std::string_view denial) { return contains(letters, denial); });
}

bool redirects_to_login(const Exchange& exchange) {
  if (exchange.status / 100 != 3) {
    return false;
  }
  constexpr std::array<std::string_view, 5> kPages{"login", "signin", "sign-in", "sign_in",
                                                   "authorize"};
  const std::string location = to_lower_ascii(header_value(exchange.headers, "location"));
  const std::string_view page = std::string_view(location).substr(0, location.find('?'));
  // A logout leads to the login page too, and has succeeded.
  return !contains(exchange.path(), "logout") && !contains(exchange.path(), "signout") &&
         any_of(kPages, [&](std::string_view name) { return contains(page, name); });
}

std::optional<Difference> compare_acceptance(const Answers& answers) {
  const Exchange& before = answers.before;
  const Exchange& after = answers.after;
  if (redirects_to_login(before) && after.status / 100 == 2 && !is_refusal(after)) {
    return opened(answers);
  }
  // A body that was not recorded may have said `success: false`.
  const bool is_unknown = before.response.is_unknown() || after.response.is_unknown();
  if (is_refusal(before) == is_refusal(after) ||
      (is_unknown && (before.status >= 400) == (after.status >= 400))) {
    return std::nullopt;
  }
  if (is_refusal(after)) {
    return of_outcome(kNowRefused, Effect::kNarrowing, Level::kMajor, before, after);
  }
  return redirects_to_login(after)
             ? of_outcome(kRefusalChanged, Effect::kNarrowing, Level::kMajor, before, after)
             : opened(answers);
}

void compare_status(const Exchange& before, const Exchange& after, std::vector<Difference>& found) {
  const CodeSite old = own_code(before);
  const CodeSite now = own_code(after);
  if (is_refusal(before) &&
      (before.status != after.status || (!old.code.empty() && old.code != now.code))) {
    std::erase_if(found, [&](const Difference& each) {
      return each.pointer == old.pointer || each.pointer == now.pointer ||
             (!each.place.empty() && each.place == old.pointer) ||
             (each.rule == &kAnswerValue && each.before == std::to_string(before.status));
    });
    found.insert(found.begin(),
                 of_outcome(kRefusalChanged, Effect::kNarrowing, Level::kMajor, before, after));
  } else if (before.status != after.status) {
    const bool breaks = before.status / 100 != after.status / 100;
    found.insert(found.begin(),
                 of_outcome(kStatusChanged, breaks ? Effect::kNarrowing : Effect::kSemantic,
                            breaks ? Level::kMajor : Level::kMinor, before, after));
  }
}

bool is_revalidation(const Exchange& before, const Exchange& after) {
  const auto stands_for = [](const Exchange& cached, const Exchange& full) {
    return cached.status == 304 && is_conditional(cached) && full.status == 200 &&
           !is_refusal(full);
  };
  return stands_for(before, after) || stands_for(after, before);
}

bool ignores_validator(const Exchange& exchange) {
  const std::string tag = header_value(exchange.headers, "etag");
  return exchange.status == 200 && !tag.empty() &&
         contains(header_value(exchange.request_headers, "if-none-match"), tag);
}

}  // namespace semproof::traffic
