#include "gates/contracts/openapi/unread.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "gates/contracts/openapi/rules.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::contracts {
namespace {

using openapi::Part;

constexpr int kMaxReferenceHops = 100;

/// A reference that leads nowhere stays as it is, and is compared as text.
Part followed(openapi::References& references, Part part) {
  for (int hop = 0; hop < kMaxReferenceHops && part["$ref"].is_string(); ++hop) {
    Part target = references.find(part, part["$ref"].as_string());
    if (!target) {
      break;
    }
    part = std::move(target);
  }
  return part;
}

std::map<std::string_view, const Member*> fields_of(const Value& value) {
  std::map<std::string_view, const Member*> fields;
  for (const Member& member : value.members()) {
    if (!member.value.is_string() || (member.key != "description" && member.key != "summary")) {
      fields.emplace(member.key, &member);
    }
  }
  return fields;
}

}  // namespace

bool TextComparer::alike(const Part& before, const Part& after) const {
  std::vector<std::pair<Part, Part>> pending{{before, after}};
  std::set<std::pair<const Value*, const Value*>> seen;
  while (!pending.empty()) {
    const Part old = followed(before_, std::move(pending.back().first));
    const Part now = followed(after_, std::move(pending.back().second));
    pending.pop_back();
    if (!seen.emplace(old.value, now.value).second) {
      continue;
    }
    const auto old_fields = fields_of(old.get());
    const auto new_fields = fields_of(now.get());
    const std::size_t length = old.get().items().size();
    const bool is_scalar = !old.get().is_object() && !old.get().is_array();
    if (old.get().kind() != now.get().kind() || (is_scalar && old.get() != now.get()) ||
        length != now.get().items().size() || old_fields.size() != new_fields.size()) {
      return false;
    }
    for (std::size_t index = 0; index < length; ++index) {
      pending.emplace_back(old.at(index), now.at(index));
    }
    for (const auto& [key, member] : old_fields) {
      const auto other = new_fields.find(key);
      if (other == new_fields.end()) {
        return false;
      }
      pending.emplace_back(old.at(*member), now.at(*other->second));
    }
  }
  return true;
}

std::vector<Finding> TextComparer::compare(const openapi::Unread& before,
                                           const openapi::Unread& after,
                                           std::string_view noun) const {
  std::vector<Finding> findings;
  const auto report = [&](const std::string& name, const Part& old, const Part& now) {
    std::string_view what = old ? "has another" : "gained";
    what = now ? what : "lost";
    Finding& finding = findings.emplace_back(
        kFieldUnread, (now ? now : old).location(),
        fmt::format("{} {} {}, which semproof does not read", noun, what, ticked(name)));
    finding.identity = fmt::format("{} {}", noun, name);
    finding.effect = Effect::kUndecided;
    finding.before = old ? abbreviate(old.get(), 50) : "none";
    finding.after = now ? abbreviate(now.get(), 50) : "none";
  };
  for (const auto& [name, now] : after) {
    const auto old = before.find(name);
    if (old == before.end() || !alike(old->second, now)) {
      report(name, old == before.end() ? Part() : old->second, now);
    }
  }
  for (const auto& [name, old] : before) {
    if (!after.contains(name)) {
      report(name, old, {});
    }
  }
  return findings;
}

}  // namespace semproof::contracts
