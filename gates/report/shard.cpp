#include "gates/report/shard.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "gates/report/read.h"
#include "validator/base/error.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

constexpr std::int64_t kMaxShards = 10'000;

const Rule kShardMissing{{
    .id = "shard-missing",
    .gate = "merge",
    .severity = Severity::kWarning,
    .summary = "The report of a shard is missing",
    .explanation = "Its part of the work may hold anything, so the whole is not measured. Pass the "
                   "report of every job of the matrix.",
}};

std::int64_t number_of(const Value& shard, std::string_view key) { return shard[key].as_integer(); }

std::map<std::int64_t, const Document*> by_index(std::span<const Document> reports) {
  std::map<std::int64_t, const Document*> shards;
  const Value& first = reports.front().root;
  for (const Document& report : reports) {
    const Value& shard = report.root["shard"];
    if (!shard.is_object()) {
      throw InputError({report.name}, "this is not the report of a shard",
                       "write one with --shard I/N --format json");
    }
    if (report.root["command"] != first["command"] || shard["count"] != first["shard"]["count"] ||
        shard["work"] != first["shard"]["work"]) {
      throw InputError({report.name}, "this is a shard of other work than " + reports.front().name,
                       "run every shard with the same files and the same N");
    }
    if (const auto [at, added] = shards.emplace(number_of(shard, "index"), &report); !added) {
      throw InputError({report.name}, "this is the same shard as " + at->second->name);
    }
  }
  return shards;
}

/// Puts subjects and findings back in the order that one run gives them.
void interleave(Report& report) {
  const auto position = [](const Subject& subject) {
    return number_of(subject.fields, "position");
  };
  std::stable_sort(report.subjects.begin(), report.subjects.end(),
                   [&](const Subject& a, const Subject& b) { return position(a) < position(b); });
  std::map<std::string, std::size_t> ranks;
  for (Subject& subject : report.subjects) {
    ranks.emplace(subject.name, ranks.size());
    subject.fields.erase("position");
  }
  std::stable_sort(
      report.findings.begin(), report.findings.end(),
      [&](const Finding& a, const Finding& b) { return ranks[a.subject] < ranks[b.subject]; });
}

/// One row for each file. Where shards differ about a file, the one that knows least is believed.
std::optional<std::vector<CoverageRow>> merge_coverage(std::span<const Report> parts) {
  if (!any_of(parts, [](const Report& part) { return part.coverage.has_value(); })) {
    return std::nullopt;
  }
  const auto doubt = [](const CoverageRow& row) {
    constexpr std::array kRising{CoverageStatus::kIrrelevant, CoverageStatus::kMeasured,
                                 CoverageStatus::kUncovered, CoverageStatus::kUnreadable};
    return std::find(kRising.begin(), kRising.end(), row.status) - kRising.begin();
  };
  std::map<std::string, CoverageRow> rows;
  for (const Report& part : parts) {
    for (const CoverageRow& row : part.coverage.value_or(std::vector<CoverageRow>())) {
      CoverageRow& kept = rows.try_emplace(row.file, row).first->second;
      std::vector<std::string> kinds = kept.kinds;
      std::copy_if(row.kinds.begin(), row.kinds.end(), std::back_inserter(kinds),
                   [&](const std::string& kind) { return !holds(kept.kinds, kind); });
      if (doubt(row) > doubt(kept)) {
        kept = row;
      }
      kept.kinds = std::move(kinds);
    }
  }
  return mapped(rows, [](const auto& entry) { return entry.second; });
}

}  // namespace

Shard Shard::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const std::int64_t index = parse_integer(parts.front()).value_or(0);
  const std::int64_t count = parse_integer(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > kMaxShards) {
    throw InputError({}, fmt::format("--shard takes I/N with 1 <= I <= N <= {}, not {}", kMaxShards,
                                     quote(text)));
  }
  return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

void Shard::stamp(Report& report, std::string_view work) const {
  Value shard;
  shard.set("index", Value::integer(static_cast<std::int64_t>(index)))
      .set("count", Value::integer(static_cast<std::int64_t>(count)))
      .set("work", Value::string(to_hex(hash_bytes(work))));
  report.fields.set("shard", std::move(shard));
  report.notes.push_back(
      fmt::format("this is shard {} of {}; `semproof merge` joins their reports", index, count));
}

Report merge_shards(std::span<const Document> reports) {
  std::vector<Report> parts = mapped(reports, read_report);
  const std::map<std::int64_t, const Document*> shards = by_index(reports);
  Report whole{.command = parts.front().command, .coverage = merge_coverage(parts)};
  // A missing shard may have failed, which `unmeasured: warn` would not have excused.
  whole.unmeasured_warns =
      std::ssize(shards) == number_of(reports.front().root["shard"], "count") &&
      all_of(parts, [](const Report& part) { return part.unmeasured_warns; });
  for (const auto& [index, document] : shards) {
    Report& part = parts[document - reports.data()];
    whole.verdict = std::max(whole.verdict, part.verdict);
    if (part.change) {
      whole.change = whole.change.value_or(Change{});
      whole.change->absorb(*part.change);
    }
    append(whole.subjects, std::move(part.subjects));
    append(whole.findings, std::move(part.findings));
    for (const std::string& note : part.notes) {
      if (!note.starts_with("this is shard ") && !holds(whole.notes, note)) {
        whole.notes.push_back(note);
      }
    }
  }
  interleave(whole);
  if (whole.change) {
    group_repeats(whole.findings);
  }
  const std::int64_t count =
      std::min(number_of(reports.front().root["shard"], "count"), kMaxShards);
  for (std::int64_t index = 1; index <= count; ++index) {
    if (!shards.contains(index)) {
      Finding& missing = whole.findings.emplace_back(
          kShardMissing, Location{}, fmt::format("shard {} of {} is missing", index, count));
      missing.effect = Effect::kUndecided;
      missing.identity = std::to_string(index);
      whole.verdict = std::max(whole.verdict, Verdict::kNotMeasured);
      if (whole.change) {
        whole.change->absorb({std::nullopt, std::nullopt, std::nullopt});
      }
    }
  }
  whole.summary = fmt::format("{} of {} shards, {}", shards.size(), count,
                              counted(whole.subjects.size(), "subject"));
  return whole;
}

}  // namespace semproof
