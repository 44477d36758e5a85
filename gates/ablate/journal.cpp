#include "gates/ablate/journal.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

#include "gates/ablate/rules.h"
#include "gates/workspace/files.h"
#include "gates/workspace/git.h"
#include "ledgers/traffic/base64.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"
#include "validator/evaluate/conformance.h"

namespace semproof::ablate {
namespace {

/// Where the journals of the files around `near` may lie; new ones go to the first. That is inside
/// git's own folder, where neither a commit nor `git clean` takes it along. In a linked work tree
/// or a submodule, earlier releases wrote to the second.
std::vector<std::string> journal_folders(const std::string& near) {
  const std::optional<std::string> root = nearest_folder_with(".git", near);
  if (root && is_folder(join_path(*root, ".git"))) {
    return {join_path(*root, ".git/semproof/ablate")};
  }
  std::string plain = join_path(root.value_or(real_path(near)), ".semproof-ablate");
  if (const std::optional<GitRepository> linked =
          root ? GitRepository::find(*root) : std::nullopt) {
    return {join_path(real_path(linked->git_folder()), "semproof/ablate"), std::move(plain)};
  }
  return {std::move(plain)};
}

/// Changes a file's bytes and nothing else about it. Replacing it in one step is safest, but that
/// would part it from its other hard links, and only root can keep somebody else as its owner.
void rewrite(const std::string& path, const std::string& content) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 ||
      (status.st_nlink == 1 && (geteuid() == 0 || geteuid() == status.st_uid))) {
    write_file_atomically(path, content);
    return;
  }
  std::ofstream file(path, std::ios::binary | std::ios::trunc);
  if (!(file << content).flush()) {
    throw InputError({path}, "cannot write the file in place, which would keep its owner and links",
                     "make it writable, or run this as its owner");
  }
}

/// The lock ends with its process, however that ends. Not open if another holds it.
FileDescriptor lock(const std::string& journal) {
  FileDescriptor file(open(journal.c_str(), O_RDONLY | O_CLOEXEC));
  return file.is_open() && flock(file.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(file)
                                                                     : FileDescriptor();
}

std::string keep_aside(const std::string& stem, const std::string& content) {
  std::string path = stem;
  for (int serial = 2; !create_file_atomically(path, content); ++serial) {
    path = stem + "-" + std::to_string(serial);
  }
  return path;
}

void close_journal(const std::string& journal) {
  remove_file(journal);
  rmdir(parent_path(journal).c_str());
}

void recover_from(const std::string& folder, std::vector<Finding>& findings) {
  for (const std::string& name :
       is_folder(folder) ? list_folder(folder) : std::vector<std::string>()) {
    const std::string journal = join_path(folder, name);
    const FileDescriptor held = name.ends_with(".json") ? lock(journal) : FileDescriptor();
    if (!held.is_open()) {
      continue;
    }
    const Document entry = load_document(journal);
    require_conforms(entry, "journal.schema.json");
    const std::string path = normalise_path(join_path(folder, entry.root["file"].as_string()));
    if (!holds(journal_folders(parent_path(real_path(path))), folder)) {
      throw InputError({journal}, "this journal is about a file elsewhere",
                       "remove it, unless you know where it came from");
    }
    const std::string original =
        traffic::decode_base64(entry.root["original"].as_string()).value_or("");
    const std::optional<std::string> now =
        is_file(path) ? std::optional(read_file(path)) : std::nullopt;
    if (now && sha256_hex(*now) == entry.root["mutated"].as_string()) {
      rewrite(path, original);
      findings.emplace_back(kAblationRecovered, Location{relative_path(path, ".")},
                            "an interrupted run had left this file mutated; it is restored");
    } else if (now != original) {
      findings
          .emplace_back(kRestoreUnproven, Location{relative_path(path, ".")},
                        "an interrupted run left this file mutated, and it has been edited since")
          .hint = "undo the mutation by hand; the original is in " +
                  keep_aside(path + ".semproof-original", original);
    }
    close_journal(journal);
  }
}

}  // namespace

std::vector<Finding> recover(const std::string& near) {
  std::vector<Finding> findings;
  for (const std::string& folder : journal_folders(near)) {
    recover_from(folder, findings);
  }
  return findings;
}

Mutation::Mutation(const std::string& path, std::string original, std::string mutated)
    : path_(path), original_(std::move(original)), mutated_(std::move(mutated)) {
  const std::string real = real_path(path);
  const std::string folder = journal_folders(parent_path(real)).front();
  const std::string journal = join_path(folder, to_hex(hash_bytes(real)) + ".json");
  Value entry;
  entry.set("version", Value::integer(1))
      .set("file", Value::string(relative_path(real, folder)))
      .set("mutated", Value::string(sha256_hex(mutated_)))
      .set("original", Value::string(traffic::encode_base64(original_)));
  lock_ = create_file_atomically(journal, to_json(entry)) ? lock(journal) : FileDescriptor();
  if (!lock_.is_open()) {
    throw InputError({path}, "another run is ablating this file");
  }
  journal_ = journal;
  stat(real.c_str(), &status_);
  try {
    rewrite(path_, mutated_);
  } catch (const InputError&) {
    if (read_file(path_) == original_) {
      close_journal(journal_);
    }
    throw;
  }
}

Mutation::~Mutation() {
  try {
    restore();
  } catch (const Error&) {
    return;  // The journal stays, and the next run tries again.
  }
}

std::vector<Finding> Mutation::restore() {
  std::vector<Finding> findings;
  if (journal_.empty()) {
    return findings;
  }
  if (const std::string now = is_file(path_) ? read_file(path_) : mutated_;
      now != mutated_ && now != original_) {
    Finding& finding =
        findings.emplace_back(kRestoreUnproven, Location{path_},
                              "the file was edited during the run; the original is back");
    finding.hint = "the edited version is in " + keep_aside(path_ + ".semproof-edited", now);
    finding.severity = Severity::kWarning;
  }
  rewrite(path_, original_);
  // A command may have removed or replaced the file, and with it what `rewrite` would have kept.
  if (struct stat now{}; stat(path_.c_str(), &now) == 0) {
    const bool is_owned = (now.st_uid == status_.st_uid && now.st_gid == status_.st_gid) ||
                          chown(path_.c_str(), status_.st_uid, status_.st_gid) == 0;
    const bool has_mode =
        now.st_mode == status_.st_mode || chmod(path_.c_str(), status_.st_mode & 07777U) == 0;
    if (!is_owned || !has_mode) {
      findings
          .emplace_back(kRestoreUnproven, Location{path_},
                        "the bytes are back, but the file's owner or permissions are not")
          .severity = Severity::kWarning;
    }
  }
  if (read_file(path_) != original_) {
    findings.emplace_back(kRestoreUnproven, Location{path_},
                          "the file does not read back as it was");
    return findings;
  }
  close_journal(std::exchange(journal_, ""));
  return findings;
}

}  // namespace semproof::ablate
