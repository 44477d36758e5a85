// Every part of a description is read, or is said not to be.

#include <gtest/gtest.h>

#include "tests/gates/openapi/descriptions.h"

namespace semproof::testing {
namespace {

TEST(Accounting, WhatIsNotReadIsNotMeasured) {
  EXPECT_EQ(verdict({post("requestBody: {required: @}"), "false", "'yes'"}),
            "3 field-unread " + kPost + "/requestBody/required");
  EXPECT_EQ(verdict({post("@"), "", "paramters: []"}), "3 field-unread " + kPost + "/paramters");
  EXPECT_EQ(verdict({post("x-amazon-apigateway-request-validator: @"), "none", "all"}),
            "3 field-unread " + kPost + "/x-amazon-apigateway-request-validator");
  EXPECT_EQ(
      verdict({post("", "x-admin: {/b: {get: {responses: {200: " + body("{type: @}") + "}}}}"),
               "string", "integer"}),
      "3 field-unread /x-admin");
  EXPECT_EQ(verdict({post("", "x-routes: [{path: /b, responses: {@: {}}}]"), "200", "201"}),
            "3 field-unread /x-routes");
  EXPECT_EQ(verdict({takes("{type: string@}"), "", ", maxlength: 3"}),
            "3 keyword-unread " + kRequest + "/maxlength");
  EXPECT_TRUE(ends(diff({takes("{type: integer@}") + "\njsonSchemaDialect: 'https://a.test/d'", "",
                         ", even: true"}),
                   3, {"https://a.test/d"}));
}

TEST(Accounting, AnnotationsAndWhatIsToBeIgnoredAreCosmetic) {
  EXPECT_EQ(verdict({post("summary: @, x-codeSamples: [@], tags: [@], unheardOf: 1"), "a", "b"}),
            "0");
  EXPECT_EQ(
      verdict({post("parameters: [@]"), "{in: header, name: authorization, required: true}", ""}),
      "0");
  EXPECT_EQ(
      verdict({post("responses: {200: {headers: {@}}}"), "Content-Type: {required: true}", ""}),
      "0");
  EXPECT_EQ(
      verdict({post("x-github-breaking-changes: [{patch: {responses: {@: {}}}}]"), "200", "201"}),
      "0");
}

TEST(Accounting, FieldsBesideAPathItemsReferenceCount) {
  EXPECT_EQ(verdict({api("paths: {/a: {$ref: '#/components/pathItems/A'@}}\ncomponents: "
                         "{pathItems: {A: {get: " +
                         kOk + "}}}"),
                     ", delete: " + kOk, ""}),
            "1 operation-removed /paths/~1a/delete");
}

TEST(Accounting, ExtensionsThatHoldOperationsAreRead) {
  const std::string operation = "{requestBody: " + body("{type: @}") + "}";
  for (const std::string& part :
       {"x-ms-paths: {'/a?b': {post: " + operation + "}}",
        "x-webhooks: {a: {post: " + operation + "}}",
        "paths: {/a: {x-amazon-apigateway-any-method: " + operation + "}}"}) {
    EXPECT_TRUE(ends(diff({api(part), "string", "integer"}), 1, {"type-changed"})) << part;
  }
  EXPECT_EQ(verdict({api("@: {a: {post: " + kOk + "}}"), "x-webhooks", "webhooks"}), "0");
}

TEST(Accounting, CallbacksGoByNameAndMayBeRenamed) {
  const auto hook = [](const std::string& name, const std::string& type) {
    return name +
           ": {'{$request.body#/url}': {post: {requestBody: " + body("{type: " + type + "}") +
           "}}}";
  };
  const std::string three =
      "callbacks: {" + hook("a", "string") + "," + hook("b", "string") + "," + hook("c", "@") + "}";
  EXPECT_TRUE(ends(diff({post(three), "string", "integer"}), 1, {"(c)"}));
  EXPECT_TRUE(ends(diff({api("webhooks: {w: {post: {" + three + "}}}"), "number", "integer"}), 1));
  EXPECT_EQ(verdict({post("callbacks: {" + hook("@", "string") + "}"), "done", "finished"}), "0");
}

TEST(Accounting, TheHeadersOfAPartMayBeReferences) {
  EXPECT_EQ(verdict({post("requestBody: {content: {multipart/form-data: {encoding: {f: {headers: "
                          "{X-A: {$ref: '#/components/headers/A'}}}}}}}",
                          "components: {headers: {A: {required: @}}}"),
                     "false", "true"}),
            "1 parameter-requirement /components/headers/A");
}

TEST(Accounting, LinksAndTheDetailsOfSchemesAreMinor) {
  EXPECT_EQ(verdict({post("responses: {200: {links: {next: {operationId: @}}}}"), "a", "b"}),
            "0 links-changed " + kPost + "/responses/200");
  EXPECT_EQ(verdict({post("security: [{o: []}]",
                          "components: {securitySchemes: {o: {type: oauth2, flows: {password: "
                          "{tokenUrl: @}}}}}"),
                     "/a", "/b"}),
            "0 security-changed /components/securitySchemes/o");
}

TEST(Components, AreTheContractWhereThereAreNoOperations) {
  const std::string library = api("components: {schemas: {A: {type: string}@}}");
  EXPECT_EQ(verdict({library, ", B: {}", ""}), "1 component-removed /components/schemas/B");
  EXPECT_EQ(verdict({library, "", ", B: {}"}), "0 component-added /components/schemas/B");
  const Change narrowed{library, ", B: {enum: [1, 2]}", ", B: {enum: [1]}"};
  EXPECT_EQ(verdict(narrowed), "1 value-refused /components/schemas/B/enum");
  EXPECT_EQ(diff(narrowed, {"--role=output"}).status, 0);
  EXPECT_EQ(verdict({api("components: {parameters: {P: {in: query, name: p, required: @}}}"),
                     "false", "true"}),
            "1 parameter-requirement /components/parameters/P");
}

TEST(Components, ThatNothingUsesAreMinorAndMayBeBroken) {
  EXPECT_EQ(verdict({takes("{}", "A: {type: @}"), "string", "integer"}),
            "0 unused-component-changed /components/schemas/A");
  EXPECT_EQ(verdict({takes("{}", "A: {$ref: '#/@'}"), "nowhere", "elsewhere"}),
            "0 unused-component-changed /components/schemas/A");
  EXPECT_EQ(verdict({takes("{}", "A: {description: @}"), "a", "b"}), "0");
  EXPECT_EQ(verdict({takes(named("@"), "@: {type: string}"), "Old", "New"}), "0");
}

TEST(Swagger, MayBeSpreadOverFiles) {
  const Sandbox box;
  for (const std::string side : {"old", "new"}) {
    box.write(side + "/api.yaml",
              "{swagger: '2.0', info: {}, paths: {/a: {$ref: 'paths/a.yaml'}}}");
    box.write(side + "/paths/a.yaml",
              "get: {parameters: [{$ref: '../common.yaml#/V'}], responses: {200: {$ref: "
              "'../common.yaml#/Ok'}}}");
    box.write(side + "/common.yaml",
              "V: {in: query, name: v, type: string}\nOk: {schema: {$ref: '#/Text'}}\nText: {type: "
              "string" +
                  std::string(side == "old" ? "}" : ", x-nullable: true}"));
  }
  EXPECT_TRUE(ends(box.run_semproof({"diff", "old/api.yaml", "new/api.yaml"}), 1,
                   {"common.yaml:3", "now returns null"}));
}

TEST(Swagger, ItsSchemesAndItsBasePathAreRead) {
  const std::string head = "swagger: '2.0'\ninfo: {}\nhost: a.test\n";
  EXPECT_EQ(verdict({head + "paths: {/a: {post: {schemes: [@]}}}", "http, https", "https"}),
            "0 servers-changed " + kPost);
  EXPECT_EQ(verdict({head + "basePath: @\npaths: {/a: {get: {}}}", "/v1", "/v2"}),
            "1 base-path-changed /basePath");
  EXPECT_EQ(verdict({head + "@: {get: {}}}", "basePath: /v1\npaths: {/a", "paths: {/v1/a"}), "0");
}

TEST(Urls, AreComparedAndNotThePathsAlone) {
  const std::string served = api("servers: [@]\npaths: {/a: {get: " + kOk + "}}");
  EXPECT_EQ(verdict({served, "{url: 'https://a.test/v1'}", "{url: 'https://a.test/v2'}"}),
            "1 base-path-changed /servers");
  EXPECT_EQ(verdict({served, "{url: 'https://a.test/v1'}", "{url: 'https://a.test/v1/'}"}), "0");
  EXPECT_EQ(verdict({served, "{url: 'https://a.test/v1'}", "{url: 'https://b.test/v1'}"}),
            "0 servers-changed ");
  EXPECT_EQ(verdict({served, "{url: /v1}", "{url: /v2}, {url: /v1}"}), "0 servers-changed ");
  const std::string variable = replace_all(
      served, "@", "{url: 'https://a.test/{v}', variables: {v: {default: v2, enum: [@]}}}");
  EXPECT_EQ(verdict({variable, "v1, v2", "v2"}), "1 base-path-changed /servers");
  EXPECT_EQ(verdict({variable, "v2", "v2, v3"}), "0 servers-changed ");
  EXPECT_EQ(verdict({api("servers: [{url: 'https://a.test@/a/{id}': {get: " + kOk + "}}"),
                     "'}]\npaths: {'/v1", "/v1'}]\npaths: {'"}),
            "0");
}

TEST(Urls, AVariableMayMoveBetweenThePathAndTheServer) {
  const auto served = [](const std::string& server, const std::string& path,
                         const std::string& parameters) {
    return api("servers: [" + server + "]\npaths: {'" + path + "': {get: {parameters: [" +
               parameters + "]}}}");
  };
  const auto variable = [](const std::string& name, const std::string& schema) {
    return "{in: path, name: " + name + ", schema: {" + schema + "}}, ";
  };
  const std::string id = variable("id", "type: integer");
  const auto in_path = [&](const std::string& tenant) {
    return served("url: 'https://a.test'", "/{tenant}/pets/{id}", variable("tenant", tenant) + id);
  };
  const auto in_server = [&](const std::string& values, const std::string& parameters) {
    return served("{url: 'https://a.test/{tenant}', variables: {tenant: {" + values + "}}}",
                  "/pets/{id}", parameters);
  };
  const std::string open = in_server("default: acme", id);
  EXPECT_TRUE(ends(diff({"@", in_path("type: string"), open}), 0, {"level minor"}));
  EXPECT_TRUE(ends(diff({"@", open, in_path("type: string")}), 0, {"level minor"}));
  EXPECT_TRUE(ends(diff({"@", open, in_path("maxLength: 3")}), 1, {"`tenant`"}));
  EXPECT_TRUE(ends(diff({"@", in_path(""),
                         in_server("default: acme", variable("id", "type: integer, maximum: 9"))}),
                   1, {"`id`", "limit-changed"}));
  for (const char* values : {"default: acme, enum: [acme]", "default: a/b"}) {
    EXPECT_TRUE(ends(diff({"@", in_path(""), in_server(values, id)}), 1, {"operation-removed"}));
  }
}

TEST(Parameters, AreJudgedByTheTextsThatAreSent) {
  const auto status = [](const std::string& fields, const char* before, const char* after) {
    return diff({post("parameters: [{in: query, name: q, " + fields + "}]"), before, after}).status;
  };
  const std::string plain = "schema: {@}";
  EXPECT_EQ(status(plain, "type: integer, nullable: true", "type: integer"), 0);
  EXPECT_EQ(status(plain, "anyOf: [type: integer, type: 'null']", "type: integer"), 0);
  EXPECT_EQ(status(plain, "enum: [a, null]", "enum: [a]"), 0);
  EXPECT_EQ(status(plain, "enum: [1, true]", "enum: ['1', 'true']"), 0);
  EXPECT_EQ(status(plain, "type: string, enum: ['1']", "type: integer, enum: [1, 2]"), 0);

  EXPECT_EQ(status(plain, "type: [integer, boolean, 'null']", "type: integer"), 1);
  EXPECT_EQ(status(plain, "type: [integer, 'null']", "type: integer, maximum: 9"), 1);
  EXPECT_EQ(status(plain, "type: [string, 'null']", "type: string, format: date"), 1);
  EXPECT_EQ(status(plain, "enum: [1, 2]", "enum: ['1']"), 1);
  EXPECT_EQ(status(plain, "enum: ['01']", "enum: [1]"), 1);
  EXPECT_EQ(status(plain, "enum: [1.5]", "enum: ['1.5']"), 1);
  EXPECT_EQ(status("required: true, " + plain, "type: [integer, 'null']", "type: integer"), 1);
  const std::string as_json = "content: {application/json: {" + plain + "}}";
  EXPECT_EQ(status(as_json, "enum: [1]", "enum: ['1']"), 1);
  EXPECT_EQ(status(as_json, "type: [integer, 'null']", "type: integer"), 1);
}

TEST(Webhooks, AreJudgedUnderBothViewsWhereThoseDiffer) {
  const auto sends = [](const std::string& schema) {
    return api("webhooks: {a: {post: {requestBody: " + body(schema) +
               "}}}\ncomponents: {schemas: {A: {type: object}, B: {type: object}, "
               "Secret: {type: string, writeOnly: true}}}");
  };
  EXPECT_TRUE(
      ends(diff({sends("{required: [@], properties: {a: " + named("Secret") + "}}"), "a", ""}), 1,
           {"required-removed"}));
  EXPECT_TRUE(ends(diff({sends("{items: {anyOf: [" + named("A") + "@]}}"), ", " + named("B"), ""}),
                   1, {"alternative-removed"}));
}

TEST(Version32, ItsOperationsStreamsAndQueriesAreCompared) {
  for (const std::string& text :
       {api("paths: {/a: {query: {requestBody: " + body("{type: @}") + "}}}"),
        api("paths: {/a: {additionalOperations: {LINK: {requestBody: " + body("{type: @}") +
            "}}}}"),
        post("responses: {200: {content: {text/event-stream: {itemSchema: {type: @}}}}}"),
        post("parameters: [{in: querystring, name: @, content: {application/json: {schema: {type: "
             "@}}}}]"),
        post("requestBody: {content: {application/json: {$ref: '#/components/mediaTypes/M'}}}",
             "components: {mediaTypes: {M: {schema: {type: @}}}}"),
        takes("{$ref: 'https://a.test/api#/components/schemas/A'}", "A: {type: @}") +
            "\n$self: https://a.test/api"}) {
    EXPECT_TRUE(ends(diff({text, "integer", "string"}), 1, {"type-changed"})) << text;
  }
  EXPECT_TRUE(ends(
      diff({post("requestBody: {content: {multipart/mixed: {itemEncoding: {contentType: @}}}}"),
            "image/png", "image/gif"}),
      1));
  EXPECT_TRUE(ends(
      diff({takes("{discriminator: {propertyName: t, defaultMapping: Other}}", "Other: {type: @}"),
            "object", "string"}),
      1, {"the default subtype"}));
}

TEST(Versions, AMoveBetweenThemIsNoChange) {
  const auto both_ways = [](const std::string& version, const std::string& media) {
    const std::string message = "{content: {" + media + "}}";
    return api(
        "paths: {/a: {post: {requestBody: " + message + ", responses: {200: " + message + "}}}}",
        version);
  };
  const auto field = [](const std::string& schema) {
    return "multipart/form-data: {schema: {properties: {f: " + schema + "}}}";
  };
  for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
           {field("{type: string, format: binary}"), field("{contentMediaType: image/png}")},
           {field("{type: string, format: byte}"),
            field("{type: string, contentEncoding: base64}")},
           {"image/png: {schema: {type: string, format: binary}}", "image/png: {}"},
           {"application/jsonl: {schema: {type: array, items: {type: integer}}}",
            "application/jsonl: {itemSchema: {type: integer}}"},
           {"text/xml: {schema: {properties: {a: {xml: {attribute: true}}}}}",
            "text/xml: {schema: {properties: {a: {xml: {nodeType: attribute}}}}}"}}) {
    EXPECT_EQ(verdict({"@", both_ways("3.0.3", before), both_ways("3.2.0", after)}), "0") << after;
  }
  EXPECT_EQ(diff({"@", both_ways("3.0.3", field("{type: string, format: binary}")),
                  both_ways("3.1.0", field("{type: string, contentEncoding: base64}"))})
                .status,
            1);
}

TEST(Bodies, AreTypedUnlessTheyAreText) {
  for (const std::string type :
       {"application/yaml", "text/yaml", "application/cbor", "application/vnd.msgpack",
        "application/x-protobuf", "text/event-stream"}) {
    EXPECT_EQ(diff({post("requestBody: " + body("{properties: {a: {type: @}}}", type)), "integer",
                    "string"})
                  .status,
              1)
        << type;
  }
}

TEST(Bodies, APartThatIsSentAsJsonIsTyped) {
  const std::string form = post(
      "requestBody: {content: {multipart/form-data: {schema: {properties: {a: {type: @}}},"
      "encoding: {a: {contentType: application/json}}}}}");
  EXPECT_EQ(diff({form, "integer", "string"}).status, 1);
  EXPECT_EQ(diff({replace_all(form, "application/json", "text/plain"), "integer", "string"}).status,
            0);
  const std::string nested =
      "{properties: {a: " + named("A") + ", o: {properties: {a: " + named("A") + "}}}}";
  EXPECT_EQ(
      diff({replace_all(takes(nested, "A: {type: @}"), "application/json", "multipart/form-data"),
            "integer", "string"})
          .status,
      1);
}

TEST(Responses, ADefaultTakesOverAnErrorOnlyIfItCameInItsPlace) {
  const std::string error = body("{type: object}");
  const std::string other = body("{type: string}");
  const std::string text = post("responses: {200: {}, @}");
  EXPECT_EQ(diff({text, "404: " + error + ", default: " + other, "default: " + other}).status, 0);
  EXPECT_EQ(diff({text, "404: " + error, "default: {description: failed}"}).status, 0);
  EXPECT_EQ(diff({text, "default: " + error, "404: {}, default: " + error}).status, 0);
  EXPECT_EQ(diff({text, "404: " + error, "4XX: " + other}).status, 1);
}

TEST(Accounting, WhatAnUnreadPartRefersToIsNotMeasured) {
  for (const std::string part :
       {"properties: {$ref: '#/x-parts/a'}", "enum: {$ref: '#/x-parts/a'}",
        "items: [{$ref: '#/x-parts/b'}]", "contentSchema: {$ref: '#/x-parts/b'}"}) {
    const std::string text = takes("{" + part + "}") + "\nx-parts: {b: {$ref: '#/x-parts/a'}, ";
    EXPECT_EQ(diff({text + "a: {n: {type: @}}}", "string", "integer"}).status, 3) << part;
    EXPECT_EQ(diff({text + "a: {}, c: @}", "string", "integer"}).status, 0) << part;
  }
  // Adyen's descriptions list documentation in this way.
  EXPECT_EQ(diff({takes("{x-anyOf: [" + named("A") + "]}", "A: {title: @}"), "a", "b"}).status, 0);
}

TEST(Responses, AnErrorMayGoUndocumentedAndASuccessMayNot) {
  const std::string text = post("responses: {200: {}@}");
  EXPECT_EQ(verdict({text, ", 500: {}, default: {}", ""}),
            "0 response-removed " + kPost + "/responses");
  EXPECT_EQ(verdict({text, ", 202: {}", ""}), "1 response-removed " + kPost + "/responses");
}

TEST(OperationIds, HaveARuleThatCanBeRaised) {
  const Change renamed{post("operationId: @"), "send", "post"};
  EXPECT_EQ(verdict(renamed), "0 operation-id-changed " + kPost);
  const Sandbox box;
  EXPECT_EQ(
      diff(renamed,
           {"--config",
            box.write("s.yaml", "version: 1\nrules: {operation-id-changed: {effect: narrowing}}")})
          .status,
      1);
}

}  // namespace
}  // namespace semproof::testing
