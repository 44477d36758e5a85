#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gates/config/branch.h"
#include "gates/packages/workspace.h"
#include "ledgers/changeset/version.h"

namespace semproof::changeset {

/// A git tag that marks a release.
struct ReleaseTag {
  std::string name;
  std::string commit{};
  Version version{};
  /// Whether it stands for all packages at once, so that its number need not be any one's.
  bool is_shared = false;
};

/// What the tags say of a package's past.
enum class Past : std::uint8_t {
  kTagged,     ///< Its last release is known.
  kNever,      ///< Nothing shows that it was ever released.
  kUntagged,   ///< Its changelog, or a tag of unknown form, shows a release that is not found.
  kUnfetched,  ///< The clone is shallow or was made without tags, and the one that counts is
               ///< absent.
};

struct LastRelease {
  Past past = Past::kNever;
  ReleaseTag tag{};  ///< Only for kTagged.
  /// Whether the package's version is the tag's or the very next, so that its tags are kept up.
  bool is_recent = false;
};

/// Whether the version that a package has now may be the one that is looked for.
enum class Current : std::uint8_t { kIncluded, kExcluded };

/// The releases of a workspace's packages, by the tags that Changesets writes (`name@1.2.3`, and
/// `v1.2.3` for a single package) or by `release.tags`. Git is asked only once something is.
class ReleaseHistory {
 public:
  /// `config` says how tags are named.
  ReleaseHistory(const Branch& branch, const Workspace& workspace, const Config& config);

  /// The release from which the package's users will upgrade: the highest up to its version. A
  /// prerelease promises nothing, so one counts only if there is no other release. The tag need not
  /// be an ancestor, since a release branch may have been squashed.
  ///
  /// Tags do get lost. A version counts as released without one if the changelog lists it and it
  /// was there when another package was last tagged, since `changeset publish` publishes all that
  /// is new. The commit that set it then stands for the tag.
  LastRelease last(const Package& package, Current current);
  /// The tag of the very version that the package has.
  std::optional<ReleaseTag> current(const Package& package);
  /// A release in this commit's own past whose version is above the package's.
  std::optional<ReleaseTag> overtaking(const Package& package);
  /// Whether other packages' releases are tagged, and nothing shows one of this package of the
  /// base.
  bool is_unreleased(const Package& package);
  /// Whether any release of a member is tagged.
  bool has_tags();
  /// Whether the tag is on the head, or in its past.
  bool is_ancestor(const ReleaseTag& tag);
  /// The tag whose commit is the latest; `tags` must not be empty.
  ReleaseTag latest_of(const std::vector<ReleaseTag>& tags);

 private:
  /// In rising order of version.
  const std::vector<ReleaseTag>& tags_of(const Package& package);
  std::vector<ReleaseTag> matching(const std::string& pattern, const Package& package);
  /// The tags `v1.2.3` up to the package's version, if the last of them was that package's. Vite's
  /// are, beside `create-vite@1.2.3` for its siblings.
  std::vector<ReleaseTag> own_plain_tags(const Package& package);
  /// Whether releases are tagged, as `1.2.3` or `release-1.2.3`, and no pattern matches any.
  bool has_only_unknown_tags();
  /// A version above `tagged` that went out although its tag was never pushed.
  std::optional<ReleaseTag> untagged_release(const Package& package, Current current,
                                             const Version& tagged);
  /// The commit of the workspace's latest release in the head's past; empty if there is none.
  const std::string& latest_publish(Current current);
  /// Whether its version was changed before the base, as it is for a release by hand.
  bool had_another_version(const Package& package);
  bool has_named_tags();
  const std::map<std::string, std::string>& commits_by_tag();
  bool may_lack_tags();

  GitRepository repository_;
  FileTreePtr before_;
  FileTreePtr after_;
  std::string base_;
  std::string head_;
  std::vector<std::string> patterns_;
  std::vector<Package> members_;

  std::optional<std::map<std::string, std::string>> commits_by_tag_;
  std::optional<std::set<std::string, std::less<>>> ancestors_;
  std::optional<bool> may_lack_tags_;
  std::optional<bool> has_named_tags_;
  std::map<Current, std::string> latest_publish_;
  std::map<std::string, std::vector<ReleaseTag>> tags_by_package_;
};

/// The package's version, unless it has none or a placeholder such as `0.0.0-development`.
std::optional<Version> real_version(const Package& package);

}  // namespace semproof::changeset
