#include "resolved_filter.h"

#include <utf8.h>

#include <algorithm>
#include <utility>

namespace farfield {
namespace {

/// Recognises the subset of JSON and of bracketed YAML that an entry is written in.
class EntryMatcher {
public:
    EntryMatcher(std::string_view line, bool json) : rest_(line), json_(json) {}

    bool matches() {
        return take(json_ ? "        " : "      - ") && rest_.starts_with('{') && value(0) &&
               rest_ == (json_ ? "," : "");
    }

private:
    bool take(std::string_view token) {
        const bool found = rest_.starts_with(token);
        rest_.remove_prefix(found ? token.size() : 0);
        return found;
    }

    template <class Test>
    std::string_view takeWhile(Test test) {
        const std::string_view taken(rest_.begin(), std::find_if_not(rest_.begin(), rest_.end(), test));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    static bool isDigit(char c) { return c >= '0' && c <= '9'; }

    bool number() {
        const auto digits = [this] { return takeWhile([](char c) { return isDigit(c); }); };
        take("-");
        const std::string_view whole = digits();
        return (whole.size() == 1 || (!whole.empty() && whole[0] != '0')) && (!take(".") || !digits().empty()) &&
               (!(take("e+") || take("e-")) || !digits().empty());
    }

    bool string() {
        if (take("\"")) {
            return utf8::is_valid(takeWhile(
                       [](char c) { return c != '"' && c != '\\' && static_cast<unsigned char>(c) >= ' '; })) &&
                   take("\"");
        }
        return !json_ && !takeWhile([](char c) {
                              return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' ||
                                     c == '.' || c == '/' || c == '-' || c == ' ';
                          }).empty();
    }

    bool value(int depth) {
        const bool isMapping = take("{");
        if (!isMapping && !take("[")) {
            return !rest_.empty() && (rest_[0] == '-' || isDigit(rest_[0])) ? number() : string();
        }
        const std::string_view end = isMapping ? "}" : "]";
        if (take(end)) {
            return true;
        }
        do {
            if (depth > 3 || (isMapping && !(string() && take(": "))) || !value(depth + 1)) {
                return false;
            }
        } while (take(", "));
        return take(end);
    }

    std::string_view rest_;
    bool json_;
};

} // namespace

void ResolvedFilter::apply(std::string& text) {
    std::size_t kept = lineStart_;
    std::size_t start = lineStart_;
    for (std::size_t end = text.find('\n', searched_); end != std::string::npos; end = text.find('\n', start)) {
        const std::size_t lineEnd = end > start && text[end - 1] == '\r' ? end - 1 : end;
        const std::size_t from = shouldDrop(std::string_view(text).substr(start, lineEnd - start)) ? lineEnd : start;
        start = end + 1;
        std::string::traits_type::move(&text[kept], &text[from], start - from);
        kept += start - from;
    }
    text.erase(kept, start - kept);
    lineStart_ = kept;
    searched_ = text.size();
}

bool ResolvedFilter::shouldDrop(std::string_view line) {
    if ((section_ == Section::firstEntry || section_ == Section::entries) && EntryMatcher(line, json_).matches()) {
        // The first entry stays, so that what follows it parses just as it would have.
        return std::exchange(section_, Section::entries) == Section::entries;
    }
    if (line == "regions:" || line == R"(  "regions": [)") {
        json_ = line.front() == ' ';
        section_ = Section::regions;
    } else if (section_ == Section::other || (!line.empty() && !line.starts_with(json_ ? "    " : "  "))) {
        section_ = Section::other;
    } else {
        section_ =
            line == (json_ ? R"(      "resolved": [)" : "    resolved:") ? Section::firstEntry : Section::regions;
    }
    return false;
}

} // namespace farfield
