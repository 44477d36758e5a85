#include "gates/workspace/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <exception>
#include <memory>
#include <vector>

#include "gates/workspace/files.h"
#include "validator/base/error.h"
#include "validator/base/shared_library.h"
#include "validator/base/text_position.h"
#include "validator/base/utf8.h"
#include "validator/document/gzip.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

struct Libarchive {
  SharedLibrary library{{"libarchive.so.13", "libarchive.so", "libarchive.dylib"}, "libarchive13"};
  SEMPROOF_IMPORT(library, archive_read_new);
  SEMPROOF_IMPORT(library, archive_read_free);
  SEMPROOF_IMPORT(library, archive_read_support_format_tar);
  SEMPROOF_IMPORT(library, archive_read_open);
  SEMPROOF_IMPORT(library, archive_read_next_header);
  SEMPROOF_IMPORT(library, archive_read_data);
  SEMPROOF_IMPORT(library, archive_error_string);
  SEMPROOF_IMPORT(library, archive_entry_pathname);
  SEMPROOF_IMPORT(library, archive_entry_hardlink);
  SEMPROOF_IMPORT(library, archive_entry_symlink);
  SEMPROOF_IMPORT(library, archive_entry_filetype);
  SEMPROOF_IMPORT(library, archive_entry_size);
};

class ArchiveReader {
 public:
  ArchiveReader(const Libarchive& api, std::string_view bytes, std::string_view name,
                const ArchiveLimits& limits)
      : api_(api),
        input_(without_gzip(ByteStream::over(bytes), std::string(name))),
        name_(name),
        limits_(limits),
        handle_(api.archive_read_new(), api.archive_read_free) {}

  std::map<std::string, std::string> read() {
    api_.archive_read_support_format_tar(handle_.get());
    if (api_.archive_read_open(handle_.get(), this, nullptr, next_piece, nullptr) != ARCHIVE_OK) {
      damaged();
    }
    archive_entry* entry = nullptr;
    for (std::size_t count = 1;; ++count) {
      const int status = api_.archive_read_next_header(handle_.get(), &entry);
      if (status == ARCHIVE_EOF) {
        break;
      }
      if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY) {
        damaged();
      }
      if (count > limits_.entries) {
        refuse("it has more than " + std::to_string(limits_.entries) + " entries");
      }
      read_entry(entry);
    }
    for (const auto& [path, target] : links_) {
      if (const auto file = files_.find(target); file != files_.end()) {
        spend(file->second.size());
        files_[path] = file->second;
      }
    }
    return std::move(files_);
  }

 private:
  // An exception must not pass through libarchive's C code, so it waits in `input_error_`.
  static la_ssize_t next_piece(archive* /*handle*/, void* reader, const void** piece) {
    auto& self = *static_cast<ArchiveReader*>(reader);
    try {
      *piece = self.piece_.data();
      return static_cast<la_ssize_t>(self.input_.read(self.piece_.data(), self.piece_.size()));
    } catch (...) {
      self.input_error_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(in_file(name_), "cannot read the archive: " + cause);
  }

  [[noreturn]] void damaged() const {
    if (input_error_) {
      std::rethrow_exception(input_error_);
    }
    const char* cause = api_.archive_error_string(handle_.get());
    refuse(cause == nullptr ? "it is damaged" : to_lower_ascii(cause));
  }

  void spend(std::size_t bytes) {
    if (bytes > limits_.total_bytes - total_) {
      refuse("it unpacks to more than " + describe_size(limits_.total_bytes));
    }
    total_ += bytes;
  }

  void read_entry(archive_entry* entry) {
    const char* written = api_.archive_entry_pathname(entry);
    const std::string path = normalise_path(written == nullptr ? "" : written);
    if (!is_within(path, ".")) {
      refuse("the path " + quote(path) + " leads out of it");
    }
    const auto size = static_cast<std::size_t>(api_.archive_entry_size(entry));
    spend(size);
    if (const char* same = api_.archive_entry_hardlink(entry)) {
      links_[path] = normalise_path(same);
    } else if (const char* target = api_.archive_entry_symlink(entry)) {
      links_[path] = normalise_path(join_path(parent_path(path), target));
    } else if (api_.archive_entry_filetype(entry) == AE_IFREG) {
      std::string& content = files_[path];
      content.resize(size);
      if (size > 0 && api_.archive_read_data(handle_.get(), content.data(), size) !=
                          static_cast<la_ssize_t>(size)) {
        damaged();
      }
    }
  }

  const Libarchive& api_;
  ByteStream input_;
  std::vector<char> piece_ = std::vector<char>(std::size_t{1} << 16U);
  std::exception_ptr input_error_;
  std::string_view name_;
  ArchiveLimits limits_;
  std::unique_ptr<archive, int (*)(archive*)> handle_;
  std::map<std::string, std::string> files_;
  std::map<std::string, std::string> links_;
  std::size_t total_ = 0;
};

}  // namespace

bool is_archive_name(std::string_view name) {
  const std::string lower = to_lower_ascii(name);
  return lower.ends_with(".tgz") || lower.ends_with(".tar.gz") || lower.ends_with(".tar");
}

std::map<std::string, std::string> read_archive(std::string_view bytes, std::string_view name,
                                                const ArchiveLimits& limits) {
  static const Libarchive kApi;
  return ArchiveReader(kApi, bytes, name, limits).read();
}

}  // namespace semproof
