#pragma once

// Internal to operation.cpp, parameters.cpp and bodies.cpp.

#include <optional>
#include <string>
#include <vector>

#include "gates/contracts/openapi/operation.h"

namespace semproof::contracts {

class OperationComparison {
 public:
  OperationComparison(const OperationPair& pair, ApiJudges& judges)
      : before_(*pair.before), after_(*pair.after), judges_(judges), payloads_(judges.payloads) {}

  /// `has_same_messages` leaves out the parameters, the body and the responses.
  std::vector<Finding> run(bool has_same_messages);

 private:
  using Part = openapi::Part;

  /// A request, or one of the responses.
  struct Leg {
    std::string name;       ///< "request", "response 200".
    std::string status;     ///< Empty for the request.
    bool is_input = false;  ///< Whether the API's clients write it.
  };

  // operation.cpp
  Finding& add(const Leg& leg, Finding finding);
  void add_all(const Leg& leg, std::vector<Finding> findings);
  /// The message in which a witness would travel.
  [[nodiscard]] Value shell(const Leg& leg) const;
  /// Something that was optional or absent is now demanded, or the reverse.
  void report_demand(const Leg& leg, const Rule& rule, const Part& where,
                     const std::string& message, bool stricter);
  void report_added(const Leg& leg, const Rule& rule, const Part& where, const std::string& noun,
                    bool required);
  void report_removed(const Leg& leg, const Rule& rule, const Part& where, const std::string& noun,
                      const Value& marks = {});
  /// By the part's own marks, or by those of its operation.
  [[nodiscard]] std::optional<std::string> excuse_for_removing(const Value& marks) const;
  /// `place` and `name` say where the value goes in a witness.
  void compare_schemas(const Leg& leg, const schema::Node& before, const schema::Node& after,
                       Carriage carriage, const std::string& place, const std::string& name);
  void compare_security(const Leg& leg);
  void compare_urls();
  void compare_ids();

  // parameters.cpp
  void report_fault(const Leg& leg, const openapi::Parameter& parameter, const std::string& noun);
  void compare_style(const Leg& leg, const openapi::Parameter& before,
                     const openapi::Parameter& after, const std::string& noun);
  void compare_parameter(const Leg& leg, const openapi::Parameter& before,
                         const openapi::Parameter& after, const std::string& noun);
  void compare_parameters(const Leg& leg, const openapi::Parameters& before,
                          const openapi::Parameters& after, const Part& holder);
  void compare_request_parameters(const Leg& leg);

  // bodies.cpp
  void compare_encodings(const Leg& leg, const openapi::Encoding& before,
                         const openapi::Encoding& after, const Part& where);
  void compare_media(const Leg& leg, const std::string& type, const openapi::Media& before,
                     const openapi::Media& after);
  void compare_content(const Leg& leg, const openapi::Message& before,
                       const openapi::Message& after);
  void compare_body(const Leg& leg);
  void compare_response(const std::string& status, const openapi::Message& before,
                        const openapi::Message& after);
  void report_lost_response(const std::string& status, bool is_harmless);
  void compare_responses();

  const openapi::Operation& before_;
  const openapi::Operation& after_;
  ApiJudges& judges_;
  PayloadJudge& payloads_;
  std::vector<Finding> findings_;
};

}  // namespace semproof::contracts
