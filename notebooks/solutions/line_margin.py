def my_margin(X, y, w):
    scores = w[0] + X @ w[1:]
    return (y * scores).min() / np.linalg.norm(w)
