#include "gates/report/render/bands.h"

#include <algorithm>
#include <array>
#include <utility>

namespace semproof {
namespace {

constexpr std::array<std::string_view, 7> kTitles{
    "Problems", "Breaking changes", "Not measured",    "Compatible changes",
    "Notes",    "Waived",           "Cosmetic changes"};

}  // namespace

Band band_of(const Finding& finding) {
  if (!finding.waiver.empty()) {
    return Band::kWaived;
  }
  if (!finding.effect) {
    return finding.severity == Severity::kNote ? Band::kRemark : Band::kProblem;
  }
  if (finding.effect == Effect::kUndecided) {
    return Band::kUndecided;
  }
  if (finding.breaking) {
    return Band::kBreaking;
  }
  const bool foldable = finding.effect == Effect::kCosmetic && finding.severity != Severity::kError;
  return foldable ? Band::kCosmetic : Band::kCompatible;
}

std::string_view title_of(Band band) { return kTitles.at(static_cast<std::size_t>(band)); }

std::vector<BandOfFindings> sort_into_bands(const Report& report) {
  std::array<std::vector<const Finding*>, kTitles.size()> members;
  for (const Finding& finding : report.findings) {
    members.at(static_cast<std::size_t>(band_of(finding))).push_back(&finding);
  }
  std::vector<BandOfFindings> bands;
  for (std::size_t index = 0; index < members.size(); ++index) {
    std::vector<const Finding*>& findings = members[index];
    if (!findings.empty()) {
      std::stable_partition(findings.begin(), findings.end(), [](const Finding* finding) {
        return finding->severity == Severity::kError;
      });
      bands.push_back({static_cast<Band>(index), std::move(findings)});
    }
  }
  return bands;
}

}  // namespace semproof
