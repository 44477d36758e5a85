#include "gates/workspace/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "validator/base/error.h"
#include "validator/base/file_descriptor.h"
#include "validator/base/text.h"
#include "validator/base/text_position.h"

namespace semproof {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const std::string& path, std::string_view action, int error) {
  throw InputError(in_file(path), "cannot " + std::string(action) + ": " + describe_errno(error));
}

struct Entry {
  std::string name;
  unsigned char type = DT_UNKNOWN;
};

std::vector<Entry> read_folder(const std::string& folder) {
  const auto close = [](DIR* open) { closedir(open); };
  const std::unique_ptr<DIR, decltype(close)> handle(opendir(folder.empty() ? "." : folder.c_str()),
                                                     close);
  if (!handle) {
    fail(folder, "read the folder", errno);
  }
  std::vector<Entry> entries;
  while (const dirent* entry = readdir(handle.get())) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") {
      entries.push_back({std::string(name), entry->d_type});
    }
  }
  return entries;
}

void collect_files(const std::string& root, const std::string& below,
                   std::vector<std::string>& files) {
  const std::string folder = below.empty() ? root : join_path(root, below);
  for (Entry& entry : read_folder(folder)) {
    struct stat status{};
    if (entry.type == DT_UNKNOWN && lstat(join_path(folder, entry.name).c_str(), &status) == 0) {
      entry.type = IFTODT(status.st_mode);
    }
    if (entry.type == DT_DIR) {
      if (entry.name != ".git" && entry.name != "node_modules") {
        collect_files(root, join_path(below, entry.name), files);
      }
    } else if (entry.type == DT_REG ||
               (entry.type == DT_LNK && is_file(join_path(folder, entry.name)))) {
      files.push_back(join_path(below, entry.name));
    }
  }
}

int write_all(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) {
      return errno;
    }
    content.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
  return 0;
}

}  // namespace

std::string join_path(std::string_view folder, std::string_view name) {
  if (folder.empty() || folder == "." || name.starts_with('/')) {
    return std::string(name);
  }
  std::string path(folder);
  if (!path.ends_with('/')) {
    path += '/';
  }
  return path.append(name);
}

std::string normalise_path(std::string_view path) {
  // Most paths are normal already.
  if (!path.empty() && !path.starts_with('.') && !path.ends_with('/') && !contains(path, "/.") &&
      !contains(path, "//")) {
    return std::string(path);
  }
  const bool absolute = path.starts_with('/');
  std::vector<std::string_view> kept;
  for (const std::string_view segment : split(path, '/')) {
    if (segment == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (!segment.empty() && segment != "." && (segment != ".." || !absolute)) {
      kept.push_back(segment);
    }
  }
  const std::string joined = (absolute ? "/" : "") + join(kept, "/");
  return joined.empty() ? "." : joined;
}

std::string absolute_path(std::string_view path) {
  return normalise_path(path.starts_with('/') ? path : join_path(current_folder(), path));
}

std::string real_path(std::string_view path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(join_path(current_folder(), path), error);
  return error ? absolute_path(path) : normalise_path(resolved.string());
}

std::string relative_path(std::string_view path, std::string_view base) {
  return normalise_path(
      fs::path(absolute_path(path)).lexically_relative(absolute_path(base)).string());
}

std::string parent_path(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string_view::npos
             ? ""
             : std::string(path.substr(0, std::max<std::size_t>(slash, 1)));
}

std::string file_name(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

bool is_within(std::string_view path, std::string_view folder) {
  if (folder.empty() || folder == ".") {
    return !path.starts_with('/') && path != ".." && !path.starts_with("../");
  }
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder == "/" || path[folder.size()] == '/');
}

std::string current_folder() {
  std::error_code error;
  const fs::path folder = fs::current_path(error);
  if (error) {
    fail(".", "find the current folder", error.value());
  }
  return folder.string();
}

std::optional<std::string> nearest_folder_with(std::string_view name, std::string_view start) {
  for (std::string folder = real_path(start);; folder = parent_path(folder)) {
    if (access(join_path(folder, name).c_str(), F_OK) == 0) {
      return folder;
    }
    if (folder == "/") {
      return std::nullopt;
    }
  }
}

void write_file_atomically(const std::string& path, std::string_view content) {
  struct stat status{};
  const bool existed = stat(path.c_str(), &status) == 0;
  if (existed && !S_ISREG(status.st_mode)) {
    // A pipe or a device cannot be replaced, and must not be.
    const FileDescriptor stream(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (const int error = stream.is_open() ? write_all(stream.get(), content) : errno) {
      fail(path, "write the file", error);
    }
    return;
  }
  const std::string target = real_path(path);
  create_folders(parent_path(target));
  static std::atomic<unsigned> serial = 0;
  const std::string temporary =
      join_path(parent_path(target),
                ".semproof-" + std::to_string(getpid()) + "-" + std::to_string(serial++) + ".tmp");
  const FileDescriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file.is_open()) {
    fail(path, "write the file", errno);
  }
  if (existed) {
    // Only root may give a file away; anybody may keep a group that they are in.
    for (const uid_t owner : {status.st_uid, static_cast<uid_t>(-1)}) {
      if (fchown(file.get(), owner, status.st_gid) == 0) {
        break;
      }
    }
  }
  int error = write_all(file.get(), content);
  if (error == 0 && ((existed && fchmod(file.get(), status.st_mode & 07777U) != 0) ||
                     fsync(file.get()) != 0 || rename(temporary.c_str(), target.c_str()) != 0)) {
    error = errno;
  }
  if (error != 0) {
    unlink(temporary.c_str());
    fail(path, "write the file", error);
  }
}

bool create_file_atomically(const std::string& path, std::string_view content) {
  const std::string aside = path + ".semproof-" + std::to_string(getpid());
  write_file_atomically(aside, content);
  // Unlike a rename, a link never replaces anything.
  const int error = link(aside.c_str(), path.c_str()) == 0 ? 0 : errno;
  unlink(aside.c_str());
  if (error != 0 && error != EEXIST) {
    fail(path, "write the file", error);
  }
  return error == 0;
}

bool is_executable(const std::string& path) { return access(path.c_str(), X_OK) == 0; }

void create_folders(const std::string& path) {
  std::error_code error;
  if (!path.empty() && !fs::create_directories(path, error) && error) {
    fail(path, "create the folder", error.value());
  }
}

bool remove_file(const std::string& path) {
  if (unlink(path.c_str()) == 0) {
    return true;
  }
  if (errno != ENOENT) {
    fail(path, "remove the file", errno);
  }
  return false;
}

std::vector<std::string> list_files(const std::string& folder) {
  std::vector<std::string> files;
  collect_files(folder, "", files);
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<std::string> list_folder(const std::string& folder) {
  std::vector<std::string> names;
  for (Entry& entry : read_folder(folder)) {
    names.push_back(std::move(entry.name));
  }
  std::sort(names.begin(), names.end());
  return names;
}

TemporaryFolder::TemporaryFolder() {
  const char* chosen = std::getenv("TMPDIR");
  path_ = join_path(chosen != nullptr && *chosen != 0 ? chosen : "/tmp", "semproof-XXXXXX");
  if (mkdtemp(path_.data()) == nullptr) {
    throw NotMeasured(in_file(parent_path(path_)),
                      "cannot create a temporary folder: " + describe_errno(errno),
                      "Set TMPDIR to a folder that can be written.");
  }
  path_ = real_path(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(std::string_view name, std::string_view content) {
  std::string path = join_path(path_, name);
  create_folders(parent_path(path));
  // Nobody else reads here and nothing outlives the run, so the write need not be durable.
  const FileDescriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (const int error = file.is_open() ? write_all(file.get(), content) : errno) {
    fail(path, "write the file", error);
  }
  return path;
}

}  // namespace semproof
