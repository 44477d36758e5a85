#pragma once

#include <array>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "gates/contracts/openapi/api_schemas.h"
#include "gates/contracts/openapi/subtypes.h"
#include "ledgers/openapi/api.h"
#include "validator/causes/judge.h"
#include "validator/compare/session.h"

namespace semproof::contracts {

/// How a value travels.
struct Carriage {
  causes::Options options;
  bool as_text = false;          ///< Every scalar is written as text, as in a URL, a header or XML.
  bool whole_text = false;       ///< The value is a whole body of text, whatever its structure.
  bool takes_lone_item = false;  ///< An array of one item is written as that item.
  bool is_bare_text = false;     ///< A scalar is written with nothing around it, as a parameter is.
  bool omits_null = false;  ///< With `is_bare_text`: a null is sent by leaving the parameter out.
};

/// Whether a media type has no way to tell 7 from "7". JSON, YAML, CBOR, MessagePack and protobuf
/// have one, as has the JSON in a stream of events, and so may any that is not known.
bool is_untyped(std::string_view media_type);

/// Hands the schemas of two API descriptions to the one comparer.
class PayloadJudge {
 public:
  PayloadJudge(const openapi::Api& before, const openapi::Api& after,
               std::array<Describe, 2> describe)
      : before(before, std::move(describe[0])),
        after(after, std::move(describe[1])),
        subtypes_(this->before, this->after, judge_) {}

  /// The two must have been read.
  std::vector<Finding> judge(const schema::Node& old_node, const schema::Node& new_node,
                             const Carriage& carriage);

  ApiSchemas before;
  ApiSchemas after;

 private:
  const std::vector<Finding>& judge_family(const Family& family, causes::Options options);
  void excuse_text(const schema::Node& old_node, const schema::Node& new_node,
                   const Carriage& carriage, std::vector<Finding>& findings);
  bool keeps_all_texts(const schema::Node& sender, const schema::Node& reader, bool omits_null);

  causes::Judge judge_;
  compare::Session session_;
  Subtypes subtypes_;
  std::map<std::pair<const Family*, causes::Options>, std::vector<Finding>> by_family_;
};

}  // namespace semproof::contracts
