#include "farfield/authoring/field_writer.h"
#include "farfield/authoring/schema_builder.h"
#include "farfield/formats/field_reader.h"
#include "farfield/loading/exported_world.h"
#include "support/files.h"

#include <gmock/gmock.h>

// Two versions of a small format: the second adds a key in a nested record, as part of the feature `lights`.
namespace farfield::fields {

template <int version>
struct Room {
    std::string name;
    int lamps = 0;

    bool operator==(const Room&) const = default;
};

template <int version>
struct House {
    std::vector<Room<version>> rooms;
};

template <int version>
void describe(Of<Room<version>>, auto&& visit) {
    visit(Field{"name", "Its name"}, &Room<version>::name, Text{});
    if constexpr (version == 2) {
        visit(Field{.key = "lamps", .help = "Its lamps", .feature = "lights"}, &Room<version>::lamps, Integer{0, 9});
    }
}

template <int version>
void describe(Of<House<version>>, auto&& visit) {
    visit(Field{"rooms", "Its rooms"}, &House<version>::rooms, records);
}

} // namespace farfield::fields

namespace farfield::testing {
namespace {

using fields::House;
using ::testing::HasSubstr;

nlohmann::json jsonOf(const yaml::Value& value) {
    if (!value.isCollection()) {
        return value.text;
    }
    nlohmann::json json;
    for (const yaml::Value& item : value.items) {
        json[item.key.empty() ? nlohmann::json::json_pointer("/-") : nlohmann::json::json_pointer("/" + item.key)] =
            jsonOf(item);
    }
    return json;
}

template <int version>
std::string exportText(const House<version>& house) {
    return jsonOf(fileValueOf(house, "farfield-export/1", Dialect::exported)).dump();
}

template <int version>
Result<House<version>> readHouse(const std::string& text) {
    Document document = Document::parse(text, "house.json");
    const auto house = readDefinition<House<version>>(document, Document::Kind::exported,
                                                      [](const auto&) { return std::vector<Problem>(); });
    return house && document.valid() ? Result(*house) : document.errors();
}

TEST(Features, ThatAreNotUsedLeaveTheExportAsItWas) {
    const std::string text = exportText(House<2>{{{"hall"}}});
    EXPECT_EQ(text, exportText(House<1>{{{"hall"}}}));
    EXPECT_EQ(readHouse<1>(text)->rooms.at(0).name, "hall");
}

TEST(Features, AreWrittenOnlyWhereUsedAndListedOnce) {
    const std::string text = exportText(House<2>{{{"hall", 2}, {"cellar"}, {"attic", 1}}});
    EXPECT_EQ(text, R"({"format":"farfield-export/1","requires":["lights"],)"
                    R"("rooms":[{"lamps":"2","name":"hall"},{"name":"cellar"},{"lamps":"1","name":"attic"}]})");
    EXPECT_EQ(readHouse<2>(text)->rooms.at(0).lamps, 2);
    EXPECT_EQ(readHouse<1>(text).error().message,
              "house.json:1:43: error: this export requires the feature 'lights', which this version of Farfield does "
              "not have; update Farfield");
}

TEST(Features, AreOptionalInTheExportsSchema) {
    const schema::Json file = schema::ofFile<House<2>>("export");
    const schema::Json& room = file.at("properties").at("rooms").at("items");
    EXPECT_TRUE(room.at("properties").contains("lamps"));
    EXPECT_EQ(room.at("required").dump(), R"(["name"])");
    EXPECT_TRUE(file.at("properties").contains("requires"));
    EXPECT_EQ(file.at("required").dump(), R"(["rooms","format"])");
}

TEST(Features, ThatTheRuntimeLacksAreRefusedByNameAndNothingElse) {
    const auto with = [](const std::string& keys) {
        return parseExport(readFile(sourceFolder() / "tests/released/export-1.json").insert(1, keys), "");
    };
    const std::string message = with(R"("requires": ["time-travel"], "eras": [], "paradoxes": 1,)").error().message;
    EXPECT_THAT(message, HasSubstr("requires the feature 'time-travel'"));
    EXPECT_THAT(message, ::testing::Not(HasSubstr("unknown key")));
    EXPECT_THAT(with(R"("requires": "time-travel",)").error().message, HasSubstr("must be a list"));
    EXPECT_TRUE(with(R"("requires": [],)"));
}

} // namespace
} // namespace farfield::testing
