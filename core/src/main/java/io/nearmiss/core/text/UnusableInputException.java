package io.nearmiss.core.text;

/**
 * The call or its input cannot be used. The message names the place and the cause, and is shown to
 * the user as it is, with no stack trace.
 */
public class UnusableInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnusableInputException(String message) {
    super(message);
  }

  public UnusableInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
