#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "validator/document/encoding.h"

namespace semproof {

struct ArchiveLimits {
  std::size_t entries = 200'000;
  std::size_t total_bytes = std::size_t{1} << 30U;  ///< After decompression.
};

/// Whether the name ends in `.tgz`, `.tar.gz` or `.tar`, in any case.
bool is_archive_name(std::string_view name);

/// The files of a tar archive, gzipped or not, by normalised path. Nothing is written to disk.
/// Throws `InputError` if the archive is damaged, passes a limit, or has a path that leaves it, and
/// `NotMeasured` if libarchive is not installed.
std::map<std::string, std::string> read_archive(std::string_view bytes, std::string_view name,
                                                const ArchiveLimits& limits = {});

}  // namespace semproof
