#include "gates/seed/sqlite.h"

#include <sqlite3.h>

#include <fstream>
#include <memory>

#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/shared_library.h"
#include "validator/base/text.h"
#include "validator/document/number.h"
#include "validator/document/reader.h"

namespace semproof::seed {
namespace {

constexpr int kBusyMilliseconds = 500;

struct Libsqlite {
  SharedLibrary library{{"libsqlite3.so.0", "libsqlite3.so", "libsqlite3.dylib"}, "libsqlite3-0"};
  SEMPROOF_IMPORT(library, sqlite3_open_v2);
  SEMPROOF_IMPORT(library, sqlite3_close);
  SEMPROOF_IMPORT(library, sqlite3_busy_timeout);
  SEMPROOF_IMPORT(library, sqlite3_errmsg);
  SEMPROOF_IMPORT(library, sqlite3_prepare_v2);
  SEMPROOF_IMPORT(library, sqlite3_step);
  SEMPROOF_IMPORT(library, sqlite3_finalize);
  SEMPROOF_IMPORT(library, sqlite3_column_count);
  SEMPROOF_IMPORT(library, sqlite3_column_name);
  SEMPROOF_IMPORT(library, sqlite3_column_type);
  SEMPROOF_IMPORT(library, sqlite3_column_int64);
  SEMPROOF_IMPORT(library, sqlite3_column_double);
  SEMPROOF_IMPORT(library, sqlite3_column_text);
  SEMPROOF_IMPORT(library, sqlite3_column_bytes);
};

class Database {
 public:
  Database(const Libsqlite& api, const std::string& path)
      : api_(api), path_(path), handle_(nullptr, api.sqlite3_close) {
    sqlite3* opened = nullptr;
    const int status =
        api_.sqlite3_open_v2(absolute_path(path).c_str(), &opened, SQLITE_OPEN_READONLY, nullptr);
    handle_.reset(opened);
    require(status == SQLITE_OK);
    api_.sqlite3_busy_timeout(opened, kBusyMilliseconds);
  }

  Value query(const std::string& sql) {
    sqlite3_stmt* prepared = nullptr;
    require(api_.sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &prepared, nullptr) ==
            SQLITE_OK);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared,
                                                                          api_.sqlite3_finalize);
    Value rows = Value::array();
    int status = api_.sqlite3_step(prepared);
    for (; status == SQLITE_ROW; status = api_.sqlite3_step(prepared)) {
      Value row = Value::object();
      for (int column = 0; column < api_.sqlite3_column_count(prepared); ++column) {
        row.append(api_.sqlite3_column_name(prepared, column), cell(prepared, column));
      }
      rows.push_back(std::move(row));
    }
    require(status == SQLITE_DONE);
    return rows;
  }

 private:
  void require(bool succeeded) const {
    if (!succeeded) {
      throw InputError(
          {path_}, std::string("cannot read the database: ") + api_.sqlite3_errmsg(handle_.get()));
    }
  }

  Value cell(sqlite3_stmt* statement, int column) const {
    switch (api_.sqlite3_column_type(statement, column)) {
      case SQLITE_NULL:
        return {};
      case SQLITE_INTEGER:
        return Value::integer(api_.sqlite3_column_int64(statement, column));
      case SQLITE_FLOAT:
        return Value::number(
            Number::from_double(api_.sqlite3_column_double(statement, column)).value_or(0));
      default:
        const auto* text =
            reinterpret_cast<const char*>(api_.sqlite3_column_text(statement, column));
        return text_value(
            {text, static_cast<std::size_t>(api_.sqlite3_column_bytes(statement, column))});
    }
  }

  const Libsqlite& api_;
  const std::string& path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

/// The engine keeps lists and structures as JSON text, and reads them back.
void revive(Value& row, const Object& object) {
  static const std::vector<std::string_view> kTexts =
      words("text textarea markdown html richtext code");
  for (Member& member : row.mutable_members()) {
    const Field* field = object.field(member.key);
    const std::string_view text = member.value.as_string();
    if (field != nullptr && !holds(kTexts, field->type) &&
        (text.starts_with('[') || text.starts_with('{'))) {
      try {
        member.value = parse_json(text);
      } catch (const InputError&) {
        continue;
      }
    }
  }
}

}  // namespace

bool is_sqlite_file(const std::string& path) {
  std::string header(15, '\0');
  std::ifstream(path, std::ios::binary)
      .read(header.data(), static_cast<std::streamsize>(header.size()));
  return header == "SQLite format 3";
}

Document read_sqlite(const std::string& path, const Objects& objects) {
  static const Libsqlite kApi;
  Database database(kApi, path);
  database.query("BEGIN");
  const Value tables = database.query("SELECT name FROM sqlite_master WHERE type = 'table'");
  Document snapshot{path, Value::object()};
  for (const Value& table : tables.items()) {
    if (const auto object = objects.find(table["name"].as_string()); object != objects.end()) {
      Value rows =
          database.query("SELECT * FROM \"" + replace_all(object->first, "\"", "\"\"") + "\"");
      for (Value& row : rows.mutable_items()) {
        revive(row, object->second);
      }
      snapshot.root.append(object->first, std::move(rows));
    }
  }
  if (snapshot.root.members().empty()) {
    throw InputError({path}, "this database has no table for any of the objects",
                     "name the database that these seeds are loaded into");
  }
  return snapshot;
}

}  // namespace semproof::seed
