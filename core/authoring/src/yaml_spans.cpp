#include "yaml_spans.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <utility>

namespace farfield::yaml {
namespace {

bool isSpace(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\n';
}

/// yaml-cpp says what comes next, but not where it ends. This follows its events through the text.
class SpanFinder : public YAML::EventHandler {
public:
    explicit SpanFinder(Spans& spans) : spans_(spans), text_(spans.text) {}

    void OnDocumentStart(const YAML::Mark&) override {
        for (skipSpace(); peek() == '%'; skipSpace()) {
            at_ = text_.find('\n', at_);
        }
        at_ += text_.substr(at_).starts_with("---") ? 3 : 0;
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark&, YAML::anchor_t anchor) override {
        Span& span = begin(Span::Kind::null, anchor, "?");
        const std::string_view rest = text_.substr(at_);
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t\n,]}"));
        if (word == "~" || word == "null" || word == "Null" || word == "NULL") {
            at_ += word.size();
        } else { // left out, so it stands right after what came before
            span.start = anchor != YAML::NullAnchor ? span.start : lastEnd_;
            span.body = at_ = lastEnd_;
        }
        finish(span);
    }

    void OnAlias(const YAML::Mark&, YAML::anchor_t anchor) override {
        Span& span = begin(Span::Kind::alias, YAML::NullAnchor, "?");
        expect('*');
        span.anchor = takeWord();
        span.anchorId = anchor;
        finish(span);
    }

    void OnScalar(const YAML::Mark&, const std::string& tag, YAML::anchor_t anchor, const std::string& value) override {
        Span& span = begin(Span::Kind::scalar, anchor, tag);
        span.text = value;
        if (peek() == '"' || peek() == '\'') {
            takeQuoted();
        } else {
            if (peek() == '|' || peek() == '>') {
                at_ = text_.find('\n', at_);
            }
            takeLetters(value);
        }
        finish(span);
    }

    void OnSequenceStart(const YAML::Mark&, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        open(begin(Span::Kind::list, anchor, tag), style, '[');
    }
    void OnMapStart(const YAML::Mark&, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        open(begin(Span::Kind::mapping, anchor, tag), style, '{');
    }
    void OnSequenceEnd() override { close(']'); }
    void OnMapEnd() override { close('}'); }

private:
    struct Open {
        Span* span = nullptr;
        bool awaitsValue = false;
    };

    char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    bool accept(char sign) {
        skipSpace();
        if (peek() != sign) {
            return false;
        }
        lastEnd_ = ++at_;
        return true;
    }

    void expect(char sign) {
        if (!accept(sign)) {
            throw YAML::ParserException({}, "lost");
        }
    }

    void skipSpace() {
        for (; isSpace(peek()) || peek() == '#'; ++at_) {
            if (peek() == '#') {
                if (spans_.comments.empty() || spans_.comments.back() < at_) {
                    spans_.comments.push_back(at_);
                }
                at_ = text_.find('\n', at_);
            }
        }
    }

    std::string_view takeWord() {
        const std::size_t start = at_;
        lastEnd_ = at_ = std::min(text_.find_first_of(" \t\n,[]{}", at_), text_.size());
        return text_.substr(start, at_ - start);
    }

    void takeQuoted() {
        const char quote = text_[at_++];
        while (at_ < text_.size() && (peek() != quote || (quote == '\'' && text_.substr(at_).starts_with("''")))) {
            at_ += peek() == (quote == '"' ? '\\' : '\'') ? 2 : 1;
        }
        expect(quote);
    }

    /// Skips an unquoted scalar by matching its letters, since line folding changes only its spaces.
    void takeLetters(std::string_view value) {
        for (const char letter : value) {
            if (!isSpace(letter)) {
                at_ = std::min(text_.find_first_not_of(" \t\n", at_), text_.size());
                if (peek() != letter) {
                    throw YAML::ParserException({}, "lost");
                }
                ++at_;
            }
        }
    }

    /// Skips the punctuation before the next node, and returns that node's span in the tree.
    Span& next() {
        if (open_.empty()) {
            return spans_.root;
        }
        Open& parent = open_.back();
        if (std::exchange(parent.awaitsValue, false)) {
            accept(':');
            parent.span->items.back().afterSign = lastEnd_;
            return parent.span->items.back().value;
        }
        if (parent.span->flow && !parent.span->items.empty()) {
            expect(',');
        }
        skipSpace();
        Span::Item& item = parent.span->items.emplace_back(Span::Item{at_, at_});
        if (parent.span->kind == Span::Kind::mapping) {
            parent.awaitsValue = true;
            at_ += text_.substr(at_).starts_with("? ") ? 1 : 0;
            return item.key;
        }
        if (!parent.span->flow) {
            expect('-');
            item.afterSign = at_;
        }
        return item.value;
    }

    Span& begin(Span::Kind kind, YAML::anchor_t anchor, const std::string& tag) {
        Span& span = next();
        skipSpace();
        span.kind = kind;
        span.start = at_;
        span.anchorId = anchor;
        for (bool tagged = tag != "?" && !tag.empty();; skipSpace()) {
            if (anchor != YAML::NullAnchor && span.anchor.empty() && peek() == '&') {
                span.anchor = takeWord().substr(1);
            } else if (peek() == '!' && std::exchange(tagged, false)) {
                takeWord();
            } else {
                break;
            }
        }
        span.body = at_;
        return span;
    }

    void finish(Span& span) {
        span.end = lastEnd_ = at_;
        span.linked = span.linked || span.anchorId != 0;
        if (!open_.empty() && span.linked) {
            open_.back().span->linked = true;
        }
    }

    void open(Span& span, YAML::EmitterStyle::value style, char bracket) {
        span.flow = style == YAML::EmitterStyle::Flow;
        if (span.flow) {
            expect(bracket);
        }
        open_.push_back({&span});
    }

    void close(char bracket) {
        Span& span = *open_.back().span;
        open_.pop_back();
        if (span.flow) {
            accept(',');
            expect(bracket);
        }
        finish(span);
    }

    Spans& spans_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t lastEnd_ = 0;
    std::vector<Open> open_;
};

} // namespace

const Span::Item* Span::find(std::string_view key) const {
    const auto found =
        std::find_if(items.begin(), items.end(), [key](const Item& item) { return item.key.text == key; });
    return found == items.end() ? nullptr : &*found;
}

std::optional<Spans> findSpans(std::string text) {
    Spans spans;
    spans.addedLineEnd = !text.ends_with('\n');
    spans.text = std::move(text) + (spans.addedLineEnd ? "\n" : "");
    try {
        std::istringstream stream(spans.text);
        SpanFinder follower(spans);
        YAML::Parser(stream).HandleNextDocument(follower);
    } catch (const YAML::Exception&) {
        return std::nullopt;
    }
    spans.isJson = spans.root.flow && !spans.root.items.empty() && spans.text[spans.root.items.front().start] == '"';
    return spans;
}

} // namespace farfield::yaml
