#include "gates/workspace/inputs.h"

#include <unordered_set>

#include "gates/workspace/files.h"
#include "gates/workspace/glob.h"
#include "validator/base/error.h"

namespace semproof {

std::vector<InputFile> expand_operands(const std::vector<std::string>& operands,
                                       const std::function<bool(std::string_view path)>& wanted) {
  std::vector<InputFile> files;
  for (const std::string& operand : operands) {
    const std::size_t before = files.size();
    if (operand == "-" || is_file(operand)) {
      files.push_back({operand, true});
    } else if (is_folder(operand)) {
      for (const std::string& path : list_files(operand)) {
        if (wanted(path)) {
          files.push_back({join_path(operand, path)});
        }
      }
    } else if (is_glob(operand)) {
      for (std::string& path : Glob(operand).expand()) {
        files.push_back({std::move(path), true});
      }
    } else {
      throw InputError({operand}, "there is no such file or folder");
    }
    if (files.size() == before) {
      throw InputError({operand}, is_folder(operand)
                                      ? "the folder holds no file that this command reads"
                                      : "no file matches this pattern");
    }
  }
  std::unordered_set<std::string> seen;
  std::erase_if(files, [&](const InputFile& file) { return !seen.insert(file.path).second; });
  return files;
}

std::string read_input(const std::string& path) {
  return path == "-" ? read_standard_input() : read_file(path);
}

std::string input_name(const std::string& path) { return path == "-" ? "<stdin>" : path; }

}  // namespace semproof
