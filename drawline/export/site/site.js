for (const figure of document.querySelectorAll(".dtl-figure")) staticWidgets.mountWidget(figure);

// Make each element that can scroll horizontally focusable, so that the keyboard can scroll it.
const SCROLLABLE_SELECTOR = "article :is(pre, div.math, .pst-scrollable-table-container, .text_html:has(.dtl-table), .dtl-table)";
for (const element of document.querySelectorAll(SCROLLABLE_SELECTOR)) element.tabIndex = 0;

// The theme's aria-label differs from the button's visible text, which breaks voice control.
for (const button of document.querySelectorAll(".search-button-field")) button.removeAttribute("aria-label");

// On a phone, the table of contents is a dialog that covers the page. Close it when a heading link is clicked.
addEventListener("click", ({ target }) => target.closest("a[href^='#']")?.closest("dialog")?.close());
