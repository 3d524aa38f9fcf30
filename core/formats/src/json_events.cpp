#include "json_events.h"

#include <nlohmann/json.hpp>
#include <yaml-cpp/exceptions.h>

#include <istream>

namespace farfield::yaml {
namespace {

using Json = nlohmann::json;

/// Reads a text in place, and tells how far the parser has come.
class Cursor : public std::streambuf {
public:
    explicit Cursor(std::string_view text) {
        char* first = const_cast<char*>(text.data());
        setg(first, first, first + text.size());
    }
    std::size_t position() const { return static_cast<std::size_t>(gptr() - eback()); }
};

class Translator final : public Json::json_sax_t {
public:
    Translator(std::string_view text, const Cursor& cursor, YAML::EventHandler& handler)
        : text_(text), cursor_(cursor), handler_(handler) {}

    std::optional<JsonFault> fault;

    bool null() override {
        handler_.OnNull(nextToken(), YAML::NullAnchor);
        return true;
    }
    bool boolean(bool value) override { return scalar("?", value ? "true" : "false"); }
    bool number_integer(std::int64_t value) override { return scalar("?", std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) override { return scalar("?", std::to_string(value)); }
    bool number_float(double, const std::string& digits) override {
        // From the text, as the parser has put the C locale's decimal mark into `digits`.
        const YAML::Mark mark = nextToken();
        handler_.OnScalar(mark, "?", YAML::NullAnchor, std::string(text_.substr(mark.pos, digits.size())));
        return true;
    }
    bool string(std::string& value) override { return scalar("!", value); }
    bool key(std::string& value) override { return scalar("!", value); }
    bool binary(Json::binary_t&) override { return false; }

    bool start_object(std::size_t) override {
        handler_.OnMapStart(nextToken(), "?", YAML::NullAnchor, YAML::EmitterStyle::Flow);
        return true;
    }
    bool start_array(std::size_t) override {
        handler_.OnSequenceStart(nextToken(), "?", YAML::NullAnchor, YAML::EmitterStyle::Flow);
        return true;
    }
    bool end_object() override {
        lastEnd_ = cursor_.position();
        handler_.OnMapEnd();
        return true;
    }
    bool end_array() override {
        lastEnd_ = cursor_.position();
        handler_.OnSequenceEnd();
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const Json::exception&) override {
        fault = {markAt(std::min(position - 1, text_.size())),
                 position > text_.size() ? "the JSON ends too soon; the file was cut short"
                                         : "this is not JSON; look for a missing comma, quote or bracket"};
        return false;
    }

private:
    bool scalar(const std::string& tag, const std::string& value) {
        handler_.OnScalar(nextToken(), tag, YAML::NullAnchor, value);
        return true;
    }

    /// The start of the token that has just been read.
    YAML::Mark nextToken() {
        return markAt(text_.find_first_not_of(" \t\n,:", std::exchange(lastEnd_, cursor_.position())));
    }

    YAML::Mark markAt(std::size_t position) {
        for (; static_cast<std::size_t>(mark_.pos) < std::min(position, text_.size()); ++mark_.pos) {
            const bool endsLine = text_[mark_.pos] == '\n';
            mark_.line += endsLine ? 1 : 0;
            mark_.column = endsLine ? 0 : mark_.column + 1;
        }
        return mark_;
    }

    std::string_view text_;
    const Cursor& cursor_;
    YAML::EventHandler& handler_;
    std::size_t lastEnd_ = 0;
    YAML::Mark mark_;
};

} // namespace

std::optional<JsonFault> readJson(std::string_view text, YAML::EventHandler& handler) {
    Cursor cursor(text);
    std::istream stream(&cursor);
    Translator translator(text, cursor, handler);
    try {
        Json::sax_parse(stream, &translator);
    } catch (const YAML::Exception& refusal) {
        return JsonFault{refusal.mark, refusal.msg, true};
    }
    return translator.fault;
}

} // namespace farfield::yaml
