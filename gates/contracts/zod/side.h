#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gates/contracts/measurement.h"
#include "gates/contracts/zod/entries.h"
#include "gates/contracts/zod/survey.h"

namespace semproof::contracts::zod {

/// Whether a module may import the file, or read it while it loads. Only such files are copied.
bool may_be_loaded(std::string_view path);

/// The roles in which schemas are described: for what they accept, what they give, or each.
std::vector<Role> views_for(Role role);

/// A document to be parsed by one exported schema.
struct Trial {
  std::string entry;
  std::string name;
  Role view = Role::kInput;
  Value document;
  bool may_mend = false;  ///< Whether the parts that the schema refuses may be replaced.
};

struct TrialResult {
  std::optional<bool> is_allowed;  ///< Nothing if parsing threw, or did not end.
  Value document;                  ///< As mended.
};

/// The modules of the old or the new tree, which each call loads in a Node process of its own, from
/// a copy. What throws, throws `NotMeasured`.
class Side {
 public:
  Side(Source& source, const Options& options, std::vector<Entry> entries);

  /// With `other`, the schemas that differ from those in it are described too.
  Survey survey(const Survey* other);
  /// Adds to an earlier survey of this side the descriptions of the schemas that `other` describes.
  void describe(Survey& own, const Survey& other);
  std::vector<TrialResult> run(const std::vector<Trial>& trials);

 private:
  /// `scope` is "all" or "known".
  Value ask(std::string_view scope, Value known, Value trials);
  Value common_request();
  std::string copy_outer_folder();

  Source& source_;
  const Options& options_;
  std::vector<Entry> entries_;
  /// Set for a file that `diff` was given outside the current folder: that of its package.
  std::string outer_folder_;
  std::optional<TemporaryFolder> outer_copy_;
  Value request_;  ///< Null until the copy has been made.
};

}  // namespace semproof::contracts::zod
