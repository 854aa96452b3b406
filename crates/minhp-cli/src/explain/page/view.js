// Text and controls. Text only ever goes in as text, never as markup.

/**
 * @template {typeof HTMLElement} [T=typeof HTMLElement]
 * @param {string} selector
 * @param {T} [kind]
 * @returns {InstanceType<T>}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof (kind ?? HTMLElement))) {
    throw new Error(`the page has no ${selector}`);
  }
  return /** @type {InstanceType<T>} */ (element);
}

/**
 * Leaves the same text alone, so that a screen reader does not read it again.
 * @param {string | Element} target
 * @param {string} text
 */
export function setText(target, text) {
  const element = typeof target === "string" ? find(target) : target;
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/**
 * Leaves the same value alone, so that the browser need not work out styles again.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) {
    element.setAttribute(name, value);
  }
}

/**
 * Leaves the same value alone, so that the caret stays where it is.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} value
 */
export function setValue(field, value) {
  if (field.value !== value) {
    field.value = value;
  }
}

/**
 * Without an action the button is dimmed. One that was truly disabled would drop the keyboard's focus.
 * @param {string} selector
 * @param {(() => void) | false | undefined} action
 */
export function button(selector, action) {
  find(selector).onclick = action || null;
  find(selector).ariaDisabled = String(!action);
}
