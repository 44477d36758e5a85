#include "gates/contracts/manifest/requirements.h"

#include <fmt/core.h>

#include <optional>
#include <set>
#include <utility>

#include "gates/contracts/manifest/published_range.h"
#include "gates/contracts/manifest/rules.h"
#include "ledgers/manifest/requirements.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::contracts {
namespace {

using changeset::Range;
using changeset::Version;

/// Comparing two ranges costs the product of their lengths.
constexpr std::size_t kMaxRangeBytes = 10'000;

/// One entry of `engines` or `peerDependencies`, or one of `os`, `cpu` and `libc`.
struct Requirement {
  std::string name;
  std::string noun;  ///< "the peer `react`".
  const Rule& narrowed;
  const Rule& widened;
  const Value* before;  ///< Null if that side does not have it.
  const Value* after;
};

std::string spelling(const Value* value) {
  if (value == nullptr) {
    return "absent";
  }
  return value->is_string() ? std::string(value->as_string()) : abbreviate(*value);
}

class RequirementComparison {
 public:
  explicit RequirementComparison(ManifestPair& pair)
      : pair_(pair), before_(pair.before.published), after_(pair.after.published) {}

  void run() {
    for (const std::string& name : names_in("engines")) {
      const Requirement engine{
          name,           "the engine " + ticked(name),  kEngineNarrowed,
          kEngineWidened, before_["engines"].find(name), after_["engines"].find(name)};
      compare_ranges(engine, engine.before != nullptr ? spelling(engine.before) : "*",
                     engine.after != nullptr ? spelling(engine.after) : "*");
    }
    for (const std::string& name : names_in("peerDependencies")) {
      compare_peer({name, "the peer " + ticked(name), kPeerNarrowed, kPeerWidened,
                    before_["peerDependencies"].find(name), after_["peerDependencies"].find(name)});
    }
    // The values of Node's `process.platform` and `process.arch`, the commonest first.
    compare_platforms("os", {"linux", "darwin", "win32", "freebsd", "openbsd", "netbsd", "sunos",
                             "aix", "android"});
    compare_platforms("cpu", {"x64", "arm64", "arm", "ia32", "ppc64", "s390x", "riscv64", "loong64",
                              "mips", "mipsel", "ppc", "s390"});
    compare_platforms("libc", {"glibc", "musl"});
  }

 private:
  [[nodiscard]] std::set<std::string> names_in(std::string_view field) const {
    std::set<std::string> names;
    for (const Value* package : {&before_, &after_}) {
      for (const Member& member : (*package)[field].members()) {
        names.insert(member.key);
      }
    }
    return names;
  }

  /// `version` is null where the witness is that the thing is not installed at all.
  void report(const Requirement& requirement, Effect effect, const std::string& what,
              Value version) {
    const bool narrows = effect == Effect::kNarrowing;
    Finding& finding = pair_.findings.emplace_back(change_finding(
        narrows ? requirement.narrowed : requirement.widened,
        requirement.after != nullptr ? pair_.after.at(requirement.after->position())
                                     : pair_.before.at(requirement.before->position()),
        requirement.noun + " " + what, effect, narrows ? Level::kMajor : Level::kMinor));
    finding.identity = requirement.name + " " + to_json(version);
    finding.before = spelling(requirement.before);
    finding.after = spelling(requirement.after);
    finding.witness = Value::object()
                          .set("name", Value::string(requirement.name))
                          .set("version", std::move(version));
  }

  void report_member(const Requirement& requirement, Effect effect, const std::string& member) {
    report(requirement, effect,
           fmt::format("{} {}: {} became {}",
                       effect == Effect::kNarrowing ? "no longer allows" : "now allows", member,
                       ticked(spelling(requirement.before)), ticked(spelling(requirement.after))),
           Value::string(member));
  }

  std::optional<Range> read_range(const Requirement& requirement, const ManifestSide& side,
                                  const std::string& text) {
    const bool is_old = &side == &pair_.before;
    const Value* written = is_old ? requirement.before : requirement.after;
    const bool is_too_long = text.size() > kMaxRangeBytes;
    std::optional<Range> range = is_too_long ? std::nullopt : Range::parse(text);
    if (!range) {
      pair_.unread.push_back(
          {.location = side.at(written->position()),
           .cause = fmt::format("the {}range of {}, {}, {}", is_old ? "old " : "", requirement.noun,
                                abbreviate(*written),
                                is_too_long ? fmt::format("is longer than {} bytes", kMaxRangeBytes)
                                            : std::string("does not parse")),
           .remedy = is_old ? "there is nothing to compare the new range with; declare a major, or "
                              "waive this once"
                            : "write a range of versions, such as `^18.2.0 || >=20`"});
    }
    return range;
  }

  void compare_ranges(const Requirement& requirement, const std::string& old_text,
                      const std::string& new_text) {
    if (old_text == new_text) {
      return;
    }
    const std::optional<Range> before = read_range(requirement, pair_.before, old_text);
    const std::optional<Range> after = read_range(requirement, pair_.after, new_text);
    if (!before || !after) {
      return;
    }
    if (const std::optional<Version> lost = manifest::version_only_in(*before, *after)) {
      report_member(requirement, Effect::kNarrowing, lost->to_string());
    }
    if (const std::optional<Version> gained = manifest::version_only_in(*after, *before)) {
      report_member(requirement, Effect::kWidening, gained->to_string());
    }
  }

  /// A peer that is also a dependency comes with the package, so users need not provide it.
  static bool requires_peer(const Value& package, const std::string& name) {
    return package["peerDependencies"].find(name) != nullptr &&
           !package["peerDependenciesMeta"][name]["optional"].as_boolean() &&
           package["dependencies"].find(name) == nullptr;
  }

  void compare_peer(const Requirement& peer) {
    const bool was_required = requires_peer(before_, peer.name);
    const bool is_required = requires_peer(after_, peer.name);
    if (is_required && !was_required) {
      report(peer, Effect::kNarrowing,
             peer.before != nullptr ? "must now be installed by users"
                                    : "is new, and users must install it",
             {});
    } else if (peer.after == nullptr) {
      report(peer, Effect::kWidening, "was removed", {});
    } else if (peer.before == nullptr) {
      report(peer, Effect::kWidening, "is new, and users need not install it", {});
    } else if (was_required && !is_required) {
      report(peer, Effect::kWidening, "no longer needs to be installed by users", {});
    }
    if (peer.before == nullptr || peer.after == nullptr) {
      return;
    }
    const std::string before = spelling(peer.before);
    const std::string after = spelling(peer.after);
    if (before == after || !is_release_tools_change(pair_, peer.name, before, after)) {
      compare_ranges(peer, published_range(pair_, pair_.before, peer.name, before),
                     published_range(pair_, pair_.after, peer.name, after));
    }
  }

  void compare_platforms(const std::string& field, const std::vector<std::string>& known) {
    const Requirement platform{field,          ticked(field),       kPlatformDropped,
                               kPlatformAdded, before_.find(field), after_.find(field)};
    const manifest::PlatformList before = strings_of(before_[field]);
    const manifest::PlatformList after = strings_of(after_[field]);
    if (const auto lost = manifest::platform_only_in(before, after, known)) {
      report_member(platform, Effect::kNarrowing, *lost);
    }
    if (const auto gained = manifest::platform_only_in(after, before, known)) {
      report_member(platform, Effect::kWidening, *gained);
    }
  }

  ManifestPair& pair_;
  const Value& before_;
  const Value& after_;
};

}  // namespace

void compare_requirements(ManifestPair& pair) { RequirementComparison(pair).run(); }

}  // namespace semproof::contracts
