#include "panels/property_form.h"

#include "common/qt_text.h"
#include "farfield/editing/labels.h"
#include "farfield/editing/name_list.h"
#include "style/theme.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QPainter>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTableWidget>

namespace farfield {
namespace {

using Kind = Property::Kind;

/// A text field that shows a unit at its right end. Escape restores its value.
class TextField : public QLineEdit {
public:
    explicit TextField(QString unit) : unit_(std::move(unit)) {
        setTextMargins(0, 0, unit_.isEmpty() ? 0 : fontMetrics().horizontalAdvance(unit_) + 4, 0);
        setMinimumWidth(36);
        setMaxLength(1 << 20);
    }

    void setValue(const QString& value) {
        value_ = value;
        if (!isModified() && text() != value) {
            setText(value);
            setCursorPosition(hasFocus() ? static_cast<int>(value.size()) : 0);
        }
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QLineEdit::paintEvent(event);
        QPainter painter(this);
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect().adjusted(0, 0, -5, 0), Qt::AlignRight | Qt::AlignVCenter, unit_);
    }

    bool event(QEvent* event) override {
        const auto* key = dynamic_cast<const QKeyEvent*>(event);
        // Unless something was typed, leave undo and redo to the document.
        if (key != nullptr && !isModified() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
            event->ignore();
            return false;
        }
        if (key != nullptr && isModified() && key->key() == Qt::Key_Escape) {
            event->type() == QEvent::KeyPress ? setText(value_) : event->accept();
            return true;
        }
        return QLineEdit::event(event);
    }

private:
    QString unit_;
    QString value_;
};

/// The wheel scrolls the form, and never changes a value on the way.
class ChoiceField : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Completes the last name of a list.
class LastNameCompleter : public QCompleter {
public:
    using QCompleter::QCompleter;

    QStringList splitPath(const QString& typed) const override { return {typed.section(',', -1).trimmed()}; }
    QString pathFromIndex(const QModelIndex& index) const override {
        const QString before = completionPrefix().section(',', 0, -2).trimmed();
        return (before.isEmpty() ? "" : before + ", ") + toQt(formatNames({index.data().toString().toStdString()}));
    }
};

QString shapeOf(const std::vector<Property>& properties) {
    QString shape;
    for (const Property& property : properties) {
        shape += toQt(property.id + property.label) + QString::number(static_cast<int>(property.kind)) +
                 (property.kind == Kind::table ? "" : shapeOf(property.children)) + '\n';
    }
    return shape;
}

} // namespace

PropertyForm::PropertyForm(QWidget* parent) : QWidget(parent), errorLabel_(new QLabel(this)) {
    (new QVBoxLayout(this))->setContentsMargins({});
    errorLabel_->setObjectName("error");
    errorLabel_->setTextFormat(Qt::PlainText);
    errorLabel_->setWordWrap(true);
    errorLabel_->hide();
}

void PropertyForm::display(const QString& subject, const std::vector<Property>& properties, Setter set) {
    const QScopedValueRollback guard(filling_, true);
    properties_ = properties;
    set_ = std::move(set);
    if (const QString shape = subject + shapeOf(properties); std::exchange(shape_, shape) != shape) {
        const QString focused = body_ != nullptr && body_->isAncestorOf(window()->focusWidget())
                                    ? window()->focusWidget()->objectName()
                                    : "";
        errorLabel_->setParent(this);
        if (body_ != nullptr) { // one of its fields may be what called this
            body_->setParent(nullptr);
            body_->deleteLater();
        }
        fields_.clear();
        body_ = new QWidget;
        rows_ = new QFormLayout(body_);
        rows_->setContentsMargins({});
        rows_->setVerticalSpacing(4);
        rows_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
        addRows(properties);
        layout()->addWidget(body_);
        body_->show();
        if (QWidget* field = fields_.value(focused)) {
            field->setFocus();
        }
    }
    showValues(properties);
}

void PropertyForm::addRows(const std::vector<Property>& properties) {
    // Plain keys come first, or one that follows a group would seem to belong to it.
    for (const bool headed : {false, true}) {
        for (const Property& property : properties) {
            if (headed != (property.kind == Kind::group || property.kind == Kind::table)) {
                continue;
            }
            const int labelWidth = fontMetrics().horizontalAdvance("Memory per object  ");
            if (property.kind == Kind::flag && fontMetrics().horizontalAdvance(toQt(property.label)) > labelWidth) {
                auto* box = static_cast<QCheckBox*>(makeField(property)); // a long name gets the whole row
                box->setText(plainLabel(toQt(property.label)));
                box->setMinimumWidth(1);
                rows_->addRow(box);
                continue;
            }
            auto* label = new QLabel(toQt(property.label));
            label->setTextFormat(Qt::PlainText);
            label->setToolTip(plainTip(toQt(property.help)));
            label->setObjectName(headed ? "section-title" : "");
            label->setIndent(0);
            if (!headed) {
                label->setMaximumWidth(labelWidth);
                rows_->addRow(label, makeField(property));
                continue;
            }
            rows_->addRow(label);
            if (property.kind == Kind::group && property.children.empty()) {
                auto* note = new QLabel(tr("There is nothing to choose yet."));
                note->setObjectName("muted");
                rows_->addRow(note);
            }
            property.kind == Kind::group ? addRows(property.children) : rows_->addRow(makeTable(property));
        }
    }
}

QWidget* PropertyForm::makeField(const Property& property) {
    const std::string id = property.id;
    QWidget* field = nullptr;
    if (property.kind == Kind::line) {
        field = new QWidget;
        auto* line = new QHBoxLayout(field);
        line->setContentsMargins({});
        line->setSpacing(3);
        for (Property part : property.children) {
            part.unit = property.children.size() == 3 ? "" : part.unit; // a position needs the room
            QWidget* child = makeField(part);
            child->setAccessibleName(toQt(property.label + " " + part.label));
            if (auto* box = qobject_cast<QCheckBox*>(child)) {
                box->setText(toQt(part.label));
            }
            if (part.id.ends_with("/size")) {
                line->addWidget(new QLabel(QChar(0x00D7)));
            }
            line->addWidget(child, part.id.ends_with("/size") ? 2 : 1);
        }
        if (property.children.size() > 2 && property.children.front().kind == Kind::flag) {
            line->setDirection(QBoxLayout::TopToBottom);
        }
    } else if (property.kind == Kind::flag) {
        auto* box = new QCheckBox;
        connect(box, &QCheckBox::clicked, this, [this, id](bool checked) { submit(id, checked ? "true" : "false"); });
        field = box;
    } else if (property.kind == Kind::choice) {
        auto* choice = new ChoiceField;
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(choice, &QComboBox::activated, this,
                [this, id, choice] { submit(id, choice->currentData().toString()); });
        field = choice;
    } else {
        field = makeText(property);
    }
    field->setObjectName(toQt(id));
    field->setAccessibleName(toQt(property.label));
    field->setToolTip(plainTip(toQt(property.help + (property.unit.empty() ? "" : " (" + property.unit + ")"))));
    return fields_[toQt(id)] = field;
}

QWidget* PropertyForm::makeText(const Property& property) {
    auto* field = new TextField(toQt(property.unit));
    connect(field, &QLineEdit::editingFinished, this, [this, field, id = property.id] {
        if (field->isModified() && body_->isAncestorOf(field)) {
            field->setModified(false);
            const Property* shown = findProperty(properties_, id);
            const std::string before = shown == nullptr || id == "name" ? ""
                                       : shown->value.empty()           ? shown->placeholder
                                                                        : shown->value;
            submit(id, withUnitOf(field->text().trimmed(), toQt(before)));
        }
    });
    if (property.kind == Kind::file || property.kind == Kind::folder) {
        QAction* browse = field->addAction(themedIcon("open"), QLineEdit::TrailingPosition);
        browse->setToolTip(tr("Choose..."));
        connect(browse, &QAction::triggered, this,
                [this, id = property.id, isFile = property.kind == Kind::file, filter = toQt(property.fileFilter)] {
                    const QString path = isFile
                                             ? QFileDialog::getOpenFileName(this, tr("Choose a File"), folder_,
                                                                            filter + tr(";;All files (*)"))
                                             : QFileDialog::getExistingDirectory(this, tr("Choose a Folder"), folder_);
                    if (!path.isEmpty()) {
                        submit(id, QDir(folder_).relativeFilePath(path));
                    }
                });
    }
    if ((property.kind == Kind::asset || property.kind == Kind::assets) && assetNames_ != nullptr) {
        offerNames(*field, property, *assetNames_);
    }
    return field;
}

void PropertyForm::offerNames(QLineEdit& field, const Property& property, QAbstractItemModel& names) {
    const bool isList = property.kind == Kind::assets;
    QCompleter* completer = isList ? new LastNameCompleter(&names, &field) : new QCompleter(&names, &field);
    completer->setFilterMode(Qt::MatchContains);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setMaxVisibleItems(12);
    completer->popup()->setTextElideMode(Qt::ElideLeft);
    static_cast<QListView*>(completer->popup())->setUniformItemSizes(true);
    field.setCompleter(completer);
    connect(completer, qOverload<const QString&>(&QCompleter::highlighted), &field,
            [&field] { field.setModified(true); });
    connect(completer, qOverload<const QString&>(&QCompleter::activated), this,
            [this, id = property.id](const QString& text) { submit(id, text); });
    QAction* list = field.addAction(themedIcon(isList ? "add" : "asset"), QLineEdit::TrailingPosition);
    list->setToolTip(isList ? tr("Add an asset...") : tr("Choose an asset..."));
    connect(list, &QAction::triggered, &field, [&field, completer, isList] {
        field.setFocus();
        completer->setCompletionPrefix(isList && !field.text().isEmpty() && field.text() != "[]" ? field.text() + ","
                                                                                                 : "");
        completer->complete();
    });
}

QWidget* PropertyForm::makeTable(const Property& property) {
    auto* table = new QTableWidget;
    table->setObjectName(toQt(property.id));
    table->setAccessibleName(toQt(property.label));
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    table->horizontalHeader()->setMinimumSectionSize(24);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table->horizontalHeader()->setStretchLastSection(true);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setWordWrap(false);
    table->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    fields_[toQt(property.id)] = table;
    connect(table, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
        submit(item->data(Qt::UserRole).toString().toStdString(), item->text().trimmed());
    });

    auto* box = new QWidget;
    auto* grid = new QGridLayout(box);
    grid->setContentsMargins({});
    grid->addWidget(table, 0, 0, 1, 3);
    auto* add = new QPushButton(tr("Add"));
    auto* remove = new QPushButton(tr("Remove"));
    connect(add, &QPushButton::clicked, this, [this, id = property.id] { submit(id, {}); });
    connect(remove, &QPushButton::clicked, this, [this, table, id = property.id] {
        const int row = table->currentRow() >= 0 ? table->currentRow() : table->rowCount() - 1;
        if (row >= 0) {
            submit(id + "/" + std::to_string(row), {});
        }
    });
    grid->addWidget(add, 1, 0);
    grid->addWidget(remove, 1, 1);
    grid->setColumnStretch(2, 1);
    return box;
}

void PropertyForm::fillTable(QTableWidget& table, const Property& property) {
    const int rows = static_cast<int>(property.children.size());
    const int columns = rows > 0 ? static_cast<int>(property.children.front().children.size()) : 0;
    table.setVisible(rows > 0);
    table.setRowCount(rows);
    table.setColumnCount(columns);
    QStringList labels;
    for (int column = 0; column < columns; ++column) {
        labels << toQt(property.children.front().children[column].label);
        int width = fontMetrics().horizontalAdvance(labels.last());
        for (int row = 0; row < rows; ++row) {
            const Property& cell = property.children[row].children[column];
            if (table.item(row, column) == nullptr) {
                table.setItem(row, column, new QTableWidgetItem);
            }
            table.item(row, column)->setText(toQt(cell.value));
            table.item(row, column)->setData(Qt::UserRole, toQt(cell.id));
            width = row < 8 ? std::max(width, fontMetrics().horizontalAdvance(toQt(cell.value))) : width;
        }
        table.setColumnWidth(column, width + 12);
    }
    table.setHorizontalHeaderLabels(labels);
    table.setFixedHeight(table.horizontalHeader()->sizeHint().height() +
                         table.verticalHeader()->defaultSectionSize() * std::min(rows, 7) + 18);
}

void PropertyForm::showValues(const std::vector<Property>& properties) {
    for (const Property& property : properties) {
        QWidget* field = fields_.value(toQt(property.id));
        if (auto* table = qobject_cast<QTableWidget*>(field)) {
            fillTable(*table, property);
            continue;
        }
        if (auto* text = dynamic_cast<TextField*>(field)) {
            text->setValue(toQt(property.value));
            text->setPlaceholderText(toQt(property.placeholder));
        } else if (auto* box = qobject_cast<QCheckBox*>(field)) {
            box->setCheckState(property.value.empty()     ? Qt::PartiallyChecked
                               : property.value == "true" ? Qt::Checked
                                                          : Qt::Unchecked);
            box->setTristate(property.value.empty());
        } else if (auto* choice = qobject_cast<QComboBox*>(field); choice != nullptr && !choice->view()->isVisible()) {
            choice->clear();
            for (const std::string& word : property.choices) {
                choice->addItem(toQt(property.choicesAreWords ? labelOfWord(property.id, word) : word), toQt(word));
            }
            if (choice->findData(toQt(property.value)) < 0) { // a name that refers to nothing
                choice->addItem(toQt(property.value), toQt(property.value));
            }
            choice->setCurrentIndex(choice->findData(toQt(property.value)));
        }
        showValues(property.children);
    }
}

void PropertyForm::submit(const std::string& id, const QString& text) {
    const Property* found = filling_ ? nullptr : findProperty(properties_, id);
    if (found == nullptr) {
        return;
    }
    const Property property = *found; // a copy, as the setter may replace the properties
    const Status status = Setter(set_)(property, text.toStdString());
    if (errorLabel_->parentWidget() == body_) {
        const QFormLayout::TakeRowResult row = rows_->takeRow(errorLabel_);
        delete row.fieldItem;
        errorLabel_->setParent(this);
    }
    if (status) {
        return;
    }
    // Show the error under the field, and restore the field's value.
    QWidget* field = nullptr;
    for (QString key = toQt(id); field == nullptr && !key.isEmpty(); key = key.section('/', 0, -2)) {
        field = fields_.value(key);
    }
    while (field != nullptr && field->parentWidget() != body_) {
        field = field->parentWidget();
    }
    int row = -1;
    QFormLayout::ItemRole role{};
    rows_->getWidgetPosition(field, &row, &role);
    errorLabel_->setText(tr("%1 was not changed: %2.").arg(toQt(property.label), toQt(status.error().message)));
    rows_->insertRow(row + 1, errorLabel_);
    errorLabel_->setMinimumHeight(0);
    errorLabel_->setMinimumHeight(errorLabel_->heightForWidth(body_->width())); // the form leaves no room for wrapping
    errorLabel_->show();
    const QScopedValueRollback guard(filling_, true);
    showValues(properties_);
}

} // namespace farfield
