#pragma once

// Turns an entry of semproof.yaml, or the lack of one, into a selection of files and packages.

#include <set>
#include <string>
#include <vector>

#include "gates/evidence/entries.h"
#include "gates/evidence/layout.h"
#include "gates/sources/sides.h"

namespace semproof::evidence {

/// The files of the branch that one of a contract's paths covers, also those that it excludes.
std::vector<PathPair> mentioned_by(const Contract& contract, const Layout& layout);

/// What a contract covers of `files`, which are those of `sides`, whose roots lie at `mount`.
contracts::Selection select_listed(const Contract& contract, std::vector<PathPair> files,
                                   const sources::Sides& sides, const std::string& mount);

/// The members that a contract of a kind that reads code names as a whole.
std::vector<PackagePair> select_packages(const Contract& contract, const Layout& layout);

/// Whether a contract's kind reads code, and so leaves the documents beside it to others.
bool is_for_code(const Contract& contract);

/// Those of the files below `folder` among which contracts are looked for: not those that are
/// `taken`, are listed as `irrelevant`, or lie among tests and the like.
std::vector<PathPair> select_candidates(const std::vector<PathPair>& files, const Layout& layout,
                                        const std::string& folder,
                                        const std::set<std::string>& taken,
                                        const PathRules& irrelevant);

}  // namespace semproof::evidence
