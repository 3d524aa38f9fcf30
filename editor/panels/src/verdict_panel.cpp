#include "panels/verdict_panel.h"

#include "common/qt_text.h"
#include "farfield/editing/labels.h"
#include "fix_buttons.h"
#include "headed_rows.h"
#include "style/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QShortcut>
#include <QTableWidget>

#include <map>

namespace farfield {
namespace {

QString kindText(CheckKind kind) {
    return toQt(nameOf(kind));
}

/// A scenario's trouble has the word of the check that would find it for a player.
QString troubleText(const Check& check) {
    const std::map<std::string, CheckKind> kinds{{"peak_bytes", CheckKind::memory},
                                                 {"degraded_time", CheckKind::memory},
                                                 {"void_time", CheckKind::holes},
                                                 {"worst_frame_time", CheckKind::frames}};
    const auto kind = kinds.find(check.figure);
    return kind != kinds.end() ? kindText(kind->second) : toQt(labelOfFigure(check.figure)).toLower();
}

/// The index of a text in a list, at whose end it is added if it is new.
int indexIn(QStringList& texts, const QString& text) {
    if (!texts.contains(text)) {
        texts << text;
    }
    return static_cast<int>(texts.indexOf(text));
}

} // namespace

VerdictBadge::VerdictBadge(LiveVerdict& liveVerdict) : liveVerdict_(liveVerdict) {
    setAccessibleName(tr("Verdict badge"));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    // A fixed size, or each new text would lay the whole window out again.
    setFixedSize(fontMetrics().horizontalAdvance(tr("Verifying... 100 %")) + 36, fontMetrics().height() + 8);
    connect(&liveVerdict, &LiveVerdict::changed, this, &VerdictBadge::refresh);
    connect(&progressTimer_, &QTimer::timeout, this, &VerdictBadge::refresh);
    refresh();
}

void VerdictBadge::refresh() {
    const Verdict* verdict = liveVerdict_.verdict();
    liveVerdict_.isBusy() ? progressTimer_.start(250) : progressTimer_.stop();
    if (liveVerdict_.isCurrent()) {
        const auto failures = std::ranges::count_if(verdict->checks, &Check::failed);
        colour_ = failures == 0 ? passColour() : alarmColour();
        setText(failures == 0 ? tr("Streams") : failures == 1 ? tr("1 failure") : tr("%1 failures").arg(failures));
        setToolTip(toQt(summaryOf(*verdict)));
    } else {
        colour_ = QColor(0x6B, 0x72, 0x80);
        setText(liveVerdict_.percentDone() > 0 ? tr("Verifying... %1 %").arg(liveVerdict_.percentDone())
                : verdict != nullptr           ? tr("Out of date")
                                               : tr("Not verified"));
        setToolTip(plainTip(liveVerdict_.statusText().isEmpty() ? tr("Does the world stream, on every profile?")
                                                                : liveVerdict_.statusText()));
    }
    update();
}

void VerdictBadge::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF pill = QRectF(rect()).adjusted(4, 1, -4, -1);
    painter.setPen(hasFocus() ? QPen(palette().highlight(), 2) : QPen(Qt::NoPen));
    painter.setBrush(colour_.darker(underMouse() ? 110 : 125));
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
    QFont bold = font();
    bold.setBold(liveVerdict_.isCurrent());
    painter.setFont(bold);
    painter.setPen(Qt::white);
    painter.drawText(pill, Qt::AlignCenter, text());
}

VerdictPanel::VerdictPanel(Workbench& workbench, LiveVerdict& liveVerdict)
    : Panel(workbench, tr("Verdict")),
      liveVerdict_(liveVerdict),
      table_(new QTableWidget),
      list_(new QListWidget),
      fixes_(new FixButtons(workbench)),
      note_(new QLabel),
      follow_(new QCheckBox(tr("Follow edits"))),
      run_(new QPushButton),
      keep_(new QPushButton(tr("Keep It"))),
      report_(new QPushButton(tr("Report..."))) {
    table_->setAccessibleName(tr("Profiles by players"));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->setWordWrap(false);
    table_->setShowGrid(false);
    list_->setAccessibleName(tr("Failures"));
    new HeadedRows(*list_);
    list_->setSpacing(2);
    note_->setAccessibleName(tr("State of the verdict"));
    note_->setTextFormat(Qt::PlainText);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    run_->setAccessibleName(tr("Verify or cancel"));
    keep_->setToolTip(tr("Add the selected failure's route to the world's scenarios"));
    report_->setToolTip(tr("Save the verdict and the memory maps as one web page"));

    table_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    table_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    table_->setMaximumHeight(fontMetrics().height() * 12);
    note_->setWordWrap(true);
    auto* tune = new QPushButton(tr("Tune..."));
    tune->setToolTip(tr("Search for settings with which the world passes"));
    connect(tune, &QPushButton::clicked, this, &VerdictPanel::tuningAsked);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 6, 8, 6);
    grid->setSpacing(4);
    grid->addWidget(note_, 0, 0, 1, 3);
    grid->addWidget(table_, 1, 0, 1, 3);
    grid->addWidget(list_, 2, 0, 1, 3);
    grid->addWidget(fixes_, 3, 0, 1, 3);
    grid->addWidget(tune, 4, 0);
    grid->addWidget(keep_, 4, 1);
    grid->addWidget(report_, 4, 2);
    grid->addWidget(follow_, 5, 0, 1, 2);
    grid->addWidget(run_, 5, 2);
    grid->setRowStretch(2, 1);

    const auto playSelected = [this] {
        if (const Check* check = selectedCheck()) {
            liveVerdict_.play(*check);
        }
    };
    connect(list_, &QListWidget::itemClicked, this, playSelected);
    connect(new QShortcut(Qt::Key_Return, list_, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, this,
            playSelected);
    connect(list_, &QListWidget::itemSelectionChanged, this, [this] { refreshNow(); });
    connect(table_, &QTableWidget::itemSelectionChanged, this, &VerdictPanel::fillList);
    connect(follow_, &QCheckBox::clicked, &liveVerdict, &LiveVerdict::setFollowsEdits);
    connect(run_, &QPushButton::clicked, this,
            [this] { liveVerdict_.isBusy() ? liveVerdict_.cancel() : liveVerdict_.verifyNow(); });
    connect(keep_, &QPushButton::clicked, this, &VerdictPanel::keepWitness);
    connect(report_, &QPushButton::clicked, this, &VerdictPanel::reportAsked);
    connect(&liveVerdict, &LiveVerdict::changed, this, [this] { refreshNow(); });
}

const Check* VerdictPanel::selectedCheck() const {
    const QList<QListWidgetItem*> selected = list_->selectedItems();
    return selected.isEmpty() ? nullptr : &shown_.checks[selected.front()->data(Qt::UserRole).toInt()];
}

void VerdictPanel::keepWitness() {
    if (const Check* check = selectedCheck(); check != nullptr && check->witness) {
        // The verdict holds each scenario to the budgets, whatever they are by then.
        Scenario kept = *check->witness;
        kept.limits.peakBytes.reset();
        kept.limits.worstFrameTime.reset();
        bench.addScenario(kept, check->subject + "-" + std::string(nameOf(check->kind)));
    }
}

void VerdictPanel::fillTable() {
    QStringList profiles;
    QStringList subjects;
    std::map<std::pair<int, int>, QList<int>> cells;
    for (int index = 0; index < std::ssize(shown_.checks); ++index) {
        if (const Check& check = shown_.checks[index]; check.kind != CheckKind::content) {
            const int row = indexIn(subjects, toQt(check.subject));
            cells[{row, indexIn(profiles, check.profile.empty() ? tr("The world") : toQt(check.profile))}] << index;
        }
    }
    table_->clear();
    table_->setRowCount(static_cast<int>(subjects.size()));
    table_->setColumnCount(static_cast<int>(profiles.size()));
    table_->setVerticalHeaderLabels(subjects);
    table_->setHorizontalHeaderLabels(profiles);
    for (const auto& [place, indices] : cells) {
        QStringList failed;
        QVariantList all;
        for (const int index : indices) {
            all << index;
            if (const Check& check = shown_.checks[index]; check.failed()) {
                failed << troubleText(check);
            }
        }
        auto* item = new QTableWidgetItem(failed.isEmpty() ? tr("passes") : failed.join(", "));
        item->setTextAlignment(Qt::AlignCenter);
        item->setData(Qt::UserRole, all);
        item->setData(Qt::UserRole + 1, failed.isEmpty());
        table_->setItem(place.first, place.second, item);
    }
}

void VerdictPanel::fillList() {
    const QList<QTableWidgetItem*> cell = table_->selectedItems();
    const QVariantList picked = cell.isEmpty() ? QVariantList() : cell.front()->data(Qt::UserRole).toList();
    list_->clear();
    for (int index = 0; index < std::ssize(shown_.checks); ++index) {
        const Check& check = shown_.checks[index];
        if (cell.isEmpty() ? !check.failed() && !shown_.passed() : !picked.contains(index)) {
            continue;
        }
        const QString who = toQt(check.subject) + (check.profile.empty() ? "" : tr(" on %1").arg(toQt(check.profile)));
        auto* row =
            new QListWidgetItem(tr("%1, %2\n%3")
                                    .arg(who,
                                         !check.failed() ? kindText(check.kind) + " " + toQt(nameOf(check.result))
                                         : check.figure.empty() ? kindText(check.kind)
                                                                : troubleText(check),
                                         textOf(check)),
                                list_);
        row->setData(Qt::UserRole, index);
        if (check.failed()) {
            row->setIcon(severityIcon(Severity::error));
        }
        row->setToolTip(check.witness ? tr("Click to play it, from just before the trouble") : QString());
    }
    for (const std::string& sentence : cell.isEmpty() ? shown_.assumed : std::vector<std::string>()) {
        (new QListWidgetItem(toQt(withoutKeys(sentence)), list_))->setFlags(Qt::NoItemFlags);
    }
}

void VerdictPanel::refresh() {
    const Verdict* verdict = liveVerdict_.verdict();
    if (std::exchange(shownRevision_, liveVerdict_.revision()) != liveVerdict_.revision()) {
        list_->clear();
        shown_ = verdict != nullptr ? Verdict{verdict->checks, verdict->assumed} : Verdict{};
        fillTable();
        fillList();
    }
    const bool isCurrent = liveVerdict_.isCurrent();
    for (QTableWidgetItem* item : table_->findItems({}, Qt::MatchContains)) {
        item->setForeground(!isCurrent                              ? palette().placeholderText().color()
                            : item->data(Qt::UserRole + 1).toBool() ? passColour()
                                                                    : alarmColour());
    }
    note_->setText(!liveVerdict_.statusText().isEmpty() ? liveVerdict_.statusText()
                   : liveVerdict_.isBusy()              ? tr("Bringing it up to date...")
                   : verdict == nullptr                 ? tr("It has not been verified.")
                   : !isCurrent                         ? tr("The world has changed since.")
                   : verdict->passed()                  ? tr("It streams, on modelled storage.")
                                                        : tr("Click a failure to play it."));
    note_->setToolTip(plainTip(note_->text()));
    follow_->setChecked(liveVerdict_.followsEdits());
    run_->setText(liveVerdict_.isBusy() ? tr("Cancel") : tr("Verify"));
    const Check* selected = selectedCheck();
    keep_->setEnabled(selected != nullptr && selected->witness && selected->kind != CheckKind::scenario);
    report_->setEnabled(isCurrent);
    const auto first = std::ranges::find_if(shown_.checks, &Check::failed);
    fixes_->display(!isCurrent                     ? nullptr
                    : selected != nullptr          ? selected
                    : first != shown_.checks.end() ? &*first
                                                   : nullptr);
}

} // namespace farfield
