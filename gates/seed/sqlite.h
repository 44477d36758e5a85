#pragma once

#include <string>

#include "ledgers/seed/objects.h"

namespace semproof::seed {

bool is_sqlite_file(const std::string& path);

/// The rows of each table that is named after an object, as `{object: [rows]}`. The database is
/// opened read-only. Throws `InputError` if it is locked, damaged, or has none of these tables.
Document read_sqlite(const std::string& path, const Objects& objects);

}  // namespace semproof::seed
